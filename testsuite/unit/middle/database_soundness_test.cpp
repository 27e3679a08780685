// Calls each procedure of the database on sample values, and holds what happens against what the
// database said of types that those values belong to.
#include <algorithm>
#include <random>
#include <set>

#include "backend/files.h"
#include "driver/temporary_folder.h"
#include "middle/passes/prim_types.h"
#include "runtime/control/reentry.h"
#include "runtime/io/printer.h"
#include "testsuite/unit/middle/database_fixture.h"

namespace jird::ir {
namespace {

using namespace types;

constexpr int kTrials = 120;

// `attempt` gives (arguments calls result), without the result if the call raised. `calls` has the
// arguments of each call of a sample procedure.
constexpr std::string_view kHarness = R"scheme(
(export sample sample-count attempt)
(def calls '())
(def (recorder result) (lambda arguments (set! calls (cons arguments calls)) result))
(defrule (thunks e ...) (vector (lambda () e) ...))
(def samples
  (thunks 0 0 0 1 1 1 2 2 3 4 10 16 60 61 255 256 -1 -2 -7 -61 1152921504606846975
          -1152921504606846976 1152921504606846976 -1152921504606846977 (expt 10 30) 1/2 -7/3
          0. -0. 1. 2. -3. 1.5 -.25 1e20 +inf.0 -inf.0 +nan.0 1+2i 1.5-1.i +i
          #t #f '() '() #!void #!eof #\a #\0 #\x3bb 'a 'b key:
          (string) (string #\1) (string-copy "abc") (string-copy "a b,c") (string #\x3bb #\a)
          (list 1) (list 1 2 3) (list 1.5 'a "b") (list #\a #\b) (list "x" "y") (list #f '())
          (cons 1 2) (cons* 1 'a 2.) (list (cons 'a 1) (cons 1 "b")) (list (cons 'a 1) 2)
          (list (list 1 2) (list 3 4) (list 5) (list 6) 7)
          (let tree ((depth 4)) (if (= depth 0) 'leaf (cons (tree (- depth 1)) (tree (- depth 1)))))
          (vector) (vector 1) (vector 1 'a "b") (vector #\a #\b) (box 1) (box (list 'a))
          (u8vector) (u8vector 97 98 255) (s8vector -128) (u16vector 65535) (s16vector -1)
          (u32vector 4294967295) (s32vector -1) (u64vector (expt 2 63)) (s64vector -1)
          (f32vector 1.) (f64vector 1. 2.) (make-hash-table) (list->hash-table '((1 . 2) (a . b)))
          (open-input-string "a\n(b)") (open-input-string "") (open-input-u8vector (u8vector 1))
          (open-output-string) (open-output-u8vector) (values) (values 1 'a) (Error "sample")
          (recorder #f) (recorder 1) (recorder #\a) (recorder (list 1))))
(def (sample index) ((vector-ref samples index)))
(def (sample-count) (vector-length samples))
(def (attempt procedure . indexes)
  (set! calls '())
  (let* ((arguments (map sample indexes))
         (results (with-catch (lambda (e) '())
                    (lambda ()
                      (parameterize ((current-input-port (open-input-string "a"))
                                     (current-output-port (open-output-string)))
                        (list (apply procedure arguments)))))))
    (cons* arguments (reverse calls) results)))
)scheme";

class SoundnessTest : public DatabaseTest {
 protected:
  SoundnessTest() {
    write_whole_file(folder_.path() / "harness.ss", kHarness);
    harness_ = session_.frontend.load_program(folder_.path() / "harness.ss");
    if (harness_ == nullptr) throw std::runtime_error(session_.diagnostics.render(false));
    attempt_ = value_of(*harness_, "attempt");
    const Datum sample = value_of(*harness_, "sample");
    const Datum count = value_of(*harness_, "sample-count");
    for (int64_t i = jird_fixnum_value(call(vm_, datums_[count]).value); i-- > 0;) {
      const Value value = call(vm_, datums_[sample], std::array{jird_fixnum(i)}).value;
      Type type = type_of(value);
      if (!type.overlaps(Procedure)) type.only = program_.constant(value);
      samples_.push_back({i, type});
    }
  }

  Datum evaluate(Module& module, ast::Node node) {
    const jird::Outcome outcome = call(vm_, session_.evaluator.compile(module, &node));
    EXPECT_FALSE(outcome.was_raised);
    return datums_.hold(outcome.value);
  }
  Datum value_of(Module& module, std::string_view name) {
    return evaluate(module, {{}, ast::Reference{find_variable(module, name)}});
  }
  Datum value_of(PrimId id) {
    if (!prims_.contains(id)) prims_[id] = evaluate(*harness_, {{}, ast::Primitive{id}});
    return prims_[id];
  }

  // Tries the entry of a procedure, and returns how many calls returned.
  int test(const std::string& name, const Entry& entry, Datum procedure) {
    int returned = 0;
    for (int trial = 0; trial < kTrials * (returned == 0 ? 20 : 1); ++trial) {
      const Arm& arm = pick(entry.arms);
      std::vector<Value> indexes;
      std::vector<Type> exact;
      std::vector<Type> given;
      for (size_t i = count_for(arm); i-- > 0;) {
        const bool is_stray = arm.params.empty() || below(8) == 0;
        const Type wanted = is_stray ? Type::of(Any) : arm.param(exact.size());
        const Sample& sample = sample_in(wanted);
        indexes.push_back(jird_fixnum(sample.index));
        exact.push_back(sample.type);
        given.push_back(trial % 3 == 0 ? sample.type : blurred(sample.type, wanted));
      }
      const bool fills_memory = (name == "iota" || name == "list-tabulate") && !exact.empty() &&
                                exact[0].range.low > UINT16_MAX;
      if (fills_memory) continue;
      const Outcome outcome = database_.outcome_of(entry, given, program_);
      const Run run = attempt(procedure, indexes);
      const std::string fault = fault_in(outcome, exact, run);
      if (!fault.empty()) {
        ADD_FAILURE() << name << " on " << run.text << ": " << fault;
        return 1;
      }
      if (!run.result) continue;
      ++returned;
      if (entry.prim && given.size() == prim_info(*entry.prim).params.size()) {
        const PrimId special = specialize(*entry.prim, given);
        if (special != entry.prim) EXPECT_EQ(attempt(value_of(special), indexes).text, run.text);
      }
    }
    return returned;
  }

 private:
  struct Sample {
    int64_t index;
    Type type;
  };
  struct Run {
    std::vector<Type> args;  // afterwards
    std::vector<std::vector<Type>> calls;
    std::optional<Type> result;
    std::string text;
  };

  size_t below(size_t limit) { return random_() % limit; }
  template <typename T>
  const T& pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  size_t count_for(const Arm& arm) {
    if (below(12) == 0) return below(arm.params.size() + 3);
    return arm.arrow.required.size() + below(arm.arrow.rest ? 4 : arm.arrow.optional.size() + 1);
  }

  // Small numbers are indexes, so they are wanted more often.
  const Sample& sample_in(const Type& wanted) {
    const bool is_index = wanted.within(Fixnum) && below(3) != 0;
    const Type narrowed = is_index ? Type::of_range({0, 2}) : wanted;
    for (;;) {
      const Sample& sample = pick(samples_);
      if (!meet(sample.type, narrowed).empty()) return sample;
    }
  }

  Type blurred(const Type& type, const Type& wanted) {
    switch (below(6)) {
      case 0:
        return Type::of(Any);
      case 1:
        return Type::of(type.atoms);
      case 2:
        return widen(type, sample_in(Type::of(type.atoms)).type);
      case 3:
        return type;
      default:
        return join(type, sample_in(wanted).type);
    }
  }

  TypeId shape_of(Value value, int depth) {
    const TypeBits atom = atom_of(value);
    if (depth == 0) return TypeId::of(atom);
    if (atom == Pair) {
      return table_.pair(shape_of(jird_car(vm_, value), depth - 1),
                         shape_of(jird_cdr(vm_, value), depth - 1));
    }
    if (atom == Box) return table_.box(shape_of(jird_fields(value)[0], depth - 1));
    if (atom != Vector && atom != Values) return TypeId::of(atom);
    const size_t count =
        atom == Vector ? jird_fixnum_value(jird_vector_length(vm_, value)) : jird_length_of(value);
    if (count > 1000) return TypeId::of(atom);
    std::vector<TypeId> parts;
    for (size_t i = 0; i < count; ++i) {
      const Value part =
          atom == Vector ? jird_vector_ref(vm_, value, jird_fixnum(i)) : jird_fields(value)[i];
      parts.push_back(shape_of(part, depth - 1));
    }
    return atom == Vector ? table_.vector(parts) : table_.values(parts);
  }

  Type type_of(Value value) {
    if (atom_of(value) == Fixnum) {
      return Type::of_range({jird_fixnum_value(value), jird_fixnum_value(value)});
    }
    if (atom_of(value) != Bignum) return Type::from(table_, shape_of(value, 20));
    const int64_t bound = jird_is_kind(value, JIRD_POSITIVE_BIGNUM) ? Range::kAbove : Range::kBelow;
    return Type::of_range({bound, bound});
  }

  std::vector<Type> types_of(Value list) {
    std::vector<Type> types;
    for (; list != JIRD_NULL; list = jird_cdr(vm_, list))
      types.push_back(type_of(jird_car(vm_, list)));
    return types;
  }

  Run attempt(Datum procedure, std::vector<Value> args) {
    args.insert(args.begin(), datums_[procedure]);
    const Value report = call(vm_, datums_[attempt_], args).value;
    Run run{.args = types_of(jird_car(vm_, report)),
            .text = print_to_string(vm_, report, PrintStyle::Write, 200)};
    const Value rest = jird_cdr(vm_, report);
    for (Value calls = jird_car(vm_, rest); calls != JIRD_NULL && run.calls.size() < 10;
         calls = jird_cdr(vm_, calls)) {
      run.calls.push_back(types_of(jird_car(vm_, calls)));
    }
    for (const Type& result : types_of(jird_cdr(vm_, rest))) run.result = result;
    return run;
  }

  // The type of a value has few other members, so to overlap it is to hold the value.
  static bool hold(std::span<const Type> claims, std::span<const Type> values) {
    if (claims.size() > values.size()) return false;
    return std::ranges::equal(claims, values.first(claims.size()),
                              [](const Type& a, const Type& b) { return !meet(a, b).empty(); });
  }

  static std::string fault_in(const Outcome& outcome, std::span<const Type> before,
                              const Run& run) {
    if (!run.result) return "";
    if (outcome.failure) return "it returned, and yet " + *outcome.failure;
    if (meet(*run.result, outcome.result).empty()) return "the result is of another type";
    if (!hold(outcome.proven, run.args)) return "it did not enforce its types";
    if (!hold(run.result->within(False) ? outcome.if_false : outcome.if_true, run.args)) {
      return "a fact of the branch is false";
    }
    if (outcome.is_clean && !hold(before, run.args)) return "it changed an argument";
    if (!outcome.may_escape && !run.calls.empty()) return "it called a procedure";
    if (!outcome.invokes) return "";
    std::vector<std::vector<Type>> calls = outcome.invokes->later;
    calls.insert(calls.begin(), outcome.invokes->args);
    for (size_t i = 0; i < calls.size(); ++i) {
      if (i >= run.calls.size() || calls[i].size() != run.calls[i].size() ||
          !hold(calls[i], run.calls[i])) {
        return "it did not make a call that was certain";
      }
    }
    return "";
  }

  TemporaryFolder folder_{std::filesystem::temp_directory_path()};
  Module* harness_;
  Datum attempt_;
  std::vector<Sample> samples_;
  std::unordered_map<PrimId, Datum> prims_;
  std::mt19937 random_{static_cast<uint32_t>(GTEST_FLAG_GET(random_seed))};
};

// The others trust their arguments, or act on the system.
bool can_try(const Prim& prim) {
  using namespace prim_flags;
  if (prim.name.starts_with('%')) return prim.has(Folds) || prim.has(FoldsLeft | Intrinsic);
  const bool has_container =
      !prim.params.empty() && (prim.params[0] & ~(List | Vector | Box | Bytevector)) == 0;
  return !prim.has(Hosted) &&
         (!prim.has(Writes) || has_container || prim.name.starts_with("string"));
}

TEST_F(SoundnessTest, Primitives) {
  for (const Prim& prim : all_prims()) {
    if (!can_try(prim)) continue;
    test(std::string(prim.name), *database_.find_entry(prim.id), value_of(prim.id));
  }
}

TEST_F(SoundnessTest, LibraryProcedures) {
  std::set<std::string_view> never_returned;
  for (const auto& [id, texts] : entry_texts()) {
    if (id == kPrimitivesModule || id == "jird/system") continue;
    for (const auto& [name, text] : texts) {
      if (name.ends_with("-file")) continue;
      const Entry& entry = *database_.find_entry(*find_variable(module(id), name));
      if (test(std::string(name), entry, value_of(module(id), name)) == 0)
        never_returned.insert(name);
    }
  }
  EXPECT_THAT(never_returned, testing::ElementsAre("error", "raise", "raise-continuable"));
}

}  // namespace
}  // namespace jird::ir
