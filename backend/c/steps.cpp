// The C for instructions: checks, allocation, and primitives with their inline paths.
#include "backend/c/steps.h"

#include <algorithm>
#include <utility>

#include "backend/c/type_test.h"
#include "backend/expectation.h"
#include "backend/inline_objects.h"
#include "middle/hierarchy.h"
#include "middle/type.h"

namespace jird::c {
namespace {

using ir::Op;
using ir::ValueId;

constexpr TypeBits kImmediates =
    types::Null | types::Boolean | types::Void | types::Eof | types::Char | types::Fixnum;

class StepWriter {
 public:
  StepWriter(FunctionWriter& out, const vm::Segment& segment, const vm::Block& block)
      : out_(out), program_(out.program), segment_(segment), block_(block) {}

  void write() {
    const std::span<const vm::Step> steps = block_.steps;
    const auto allocates = [&](const vm::Step& step) {
      return !step.slot && vm::inline_words(program_, program_[step.value]) != 0;
    };
    for (auto step = steps.begin(); step != steps.end();) {
      const auto run_end = std::find_if_not(step, steps.end(), allocates);
      if (run_end != step) {
        out_.move_to(program_[step->value].origin);
        write_allocations({std::exchange(step, run_end), run_end});
        out_.probe();
        continue;
      }
      branches_now_ = step + 1 == steps.end() && block_.ending.condition_is_private;
      write_step(*step++);
    }
    if (block_.ending.kind == vm::Ending::Kind::Branch && !branches_now_) {
      out_.line("{}", branch_on(out_.boxed(block_.ending.condition) + " != JIRD_FALSE"));
    }
  }

 private:
  [[nodiscard]] std::string branch_on(std::string condition) const {
    const vm::Ending& ending = block_.ending;
    const bool dooms = segment_.blocks[ending.block].is_doomed;
    if (ending.is_likely || dooms != segment_.blocks[ending.otherwise].is_doomed) {
      condition = fmt::format("JIRD_{}LIKELY({})", dooms ? "UN" : "", condition);
    }
    return fmt::format("{{ if ({0}) goto {1}{2}; goto {1}{3}; }}", condition, out_.series,
                       ending.block, ending.otherwise);
  }

  // A statement that takes a step's result. Each path of a test branches by itself, so that clang
  // never has to see through a boolean.
  std::string yield(ValueId value, const std::string& result, bool is_double = false) {
    const bool needs_box = is_double && (branches_now_ || !out_.code.unboxed[value]);
    const std::string expression = needs_box ? fmt::format("jird_flonum(vm, {})", result) : result;
    if (branches_now_) return branch_on(expression + " != JIRD_FALSE");
    return fmt::format("{} = {};", out_.local(value), expression);
  }

  // All the addresses come first, since closures may refer to each other.
  void write_allocations(std::span<const vm::Step> steps) {
    size_t size = 0;
    for (const vm::Step& step : steps) {
      const ir::Inst& inst = program_[step.value];
      out_.line("{} = (jird_value)hp + {};", out_.local(step.value),
                size * sizeof(Value) + vm::shape_of_object(inst).tag);
      size += vm::inline_words(program_, inst);
    }
    size_t next = 0;
    const auto operand = [&](ValueId arg) { return out_.boxed(arg); };
    for (const vm::Step& step : steps) {
      const ir::Inst& inst = program_[step.value];
      std::vector<std::string> words;
      if (inst.makes_procedure()) {
        words = out_.statics.closure_words(inst, out_.declarations, operand);
      } else {
        std::ranges::transform(inst.args, std::back_inserter(words), operand);
      }
      if (const auto kind = vm::shape_of_object(inst).kind)
        out_.line("hp[{}] = {:#x}ul;", next++, JIRD_HEADER(*kind, words.size()));
      for (const std::string& word : words) out_.line("hp[{}] = {};", next++, word);
    }
    out_.line("hp += {};", size);
  }

  void require(const std::string& condition, const std::string& failure) {
    out_.line("if (JIRD_UNLIKELY(!({}))) {}", condition, failure);
  }

  // The cheapest test that is right for all the subclasses that the type can have.
  std::string instance_test(const ir::Inst& inst) {
    const std::string value = out_.boxed(inst.args[0]);
    const std::string wanted = out_.boxed(inst.args[1]);
    const std::optional<Value> type = program_.constant_value(inst.args[1]);
    if (!type || !(ir::is_leaf(program_, *type) || ir::is_always_base(program_, *type))) {
      return fmt::format("jird_is_instance({}, {})", value, wanted);
    }
    const std::string is_record = type_test(value, types::Record, inst.arg_types[0]);
    if (ir::is_leaf(program_, *type)) {
      return fmt::format("({} && JIRD_TYPE_OF({}) == {})", is_record, value, wanted);
    }
    return fmt::format("({} && jird_has_base_at(JIRD_TYPE_OF({}), {}, {}))", is_record, value,
                       wanted, jird_fields(*type)[JIRD_TYPE_DEPTH]);
  }

  void write_check(const ir::Inst& inst) {
    const std::string value = out_.boxed(inst.args[0]);
    const std::string other = out_.boxed(inst.args.back());
    if (inst.op == Op::CheckType) {
      require(type_test(value, inst.tested, inst.arg_types[0]),
              out_.fail(inst.origin, JIRD_FAULT_TYPE, {value}, vm::expectation_of(inst)));
    } else if (inst.op == Op::CheckRecord) {
      require(instance_test(inst), out_.fail(inst.origin, JIRD_FAULT_RECORD, {value, other}));
    } else if (inst.op == Op::CheckIndex) {
      const bool is_fixnum = inst.arg_types[0] == types::Fixnum;
      require(
          fmt::format(fmt::runtime(is_fixnum ? "{} < {}" : "JIRD_IS_INDEX({}, {})"), value, other),
          out_.fail(inst.origin, JIRD_FAULT_INDEX, {value, other}));
    } else {
      require(value + " != JIRD_UNDEFINED", out_.fail(inst.origin, JIRD_FAULT_UNDEFINED));
    }
  }

  // Lets clang drop the write barrier, or half of it.
  void describe_stored(const vm::Step& step) {
    const ValueId stored = program_[step.value].args.back();
    if (step.last_arg_is_local && vm::inline_words(program_, program_[stored]) != 0) {
      out_.line("__builtin_assume({0} - vm->young_start < JIRD_YOUNG_BYTES);", out_.boxed(stored));
    } else if (!program_[stored].floats && (step.arg_types[1] & ~kImmediates) == 0) {
      out_.line("JIRD_ASSUME_IMMEDIATE({});", out_.boxed(stored));
    }
  }

  std::string body_of(const Prim& prim) {
    if (!prim.has(prim_flags::Inline)) {
      const auto c_type = [](TypeBits type) {
        return type == types::Double ? "double" : "jird_value";
      };
      std::string params;
      for (const TypeBits param : prim.params) params.append(", ").append(c_type(param));
      out_.declarations.insert(
          fmt::format("{} {}(jird_vm*{});", c_type(prim.result), prim.c_name, params));
    }
    return std::string(prim.c_name);
  }

  static TypeBits known_type(const vm::Step& step, size_t arg, size_t count) {
    if (arg == 0) return step.arg_types[0];
    return arg + 1 == count ? step.arg_types[1] : types::Any;
  }

  // The `if` that tries a special, or nothing if the arguments cannot suit it.
  std::string attempt(const vm::Step& step, const Prim& generic, const Prim& special) {
    const ir::Inst& inst = program_[step.value];
    // Each test has a hint of its own, or clang would compute them all before it branches.
    std::string guard;
    std::string fixnums;
    std::string args = "vm";
    for (size_t i = 0; i < inst.args.size(); ++i) {
      const ValueId arg = inst.args[i];
      const TypeBits param = special.params[i];
      const TypeBits known = program_[arg].type & known_type(step, i, inst.args.size());
      if ((known & param) == 0 || (param == types::Double && inst.expects_exact)) return "";
      const bool is_checked = param == generic.params[i] && !generic.has(prim_flags::SelfChecks);
      const bool is_proved = is_checked || is_subtype(ir::Type::of(known), ir::Type::of(param));
      if (param == types::Double && !is_proved) {
        guard += fmt::format("JIRD_LIKELY(jird_is_self_tagged({})) && ", out_.boxed(arg));
        args += fmt::format(", jird_self_tagged_value({})", out_.boxed(arg));
        continue;
      }
      if (!is_proved && param == types::Fixnum) {
        fixnums += (fixnums.empty() ? "" : " | ") + out_.boxed(arg);
      } else if (!is_proved) {
        guard += "JIRD_LIKELY(" + type_test(out_.boxed(arg), param, known) + ") && ";
      }
      args += ", " + out_.operand(arg, param == types::Double);
    }
    if (!fixnums.empty()) guard += "JIRD_LIKELY(jird_is_fixnum(" + fixnums + ")) && ";
    const bool is_double = special.result == types::Double;
    if (special.has(prim_flags::Partial)) {
      const char* result = is_double ? "real" : "word";
      return fmt::format("if ({}JIRD_LIKELY({}({}, &{}))) {}", guard, body_of(special), args,
                         result, yield(step.value, result, is_double));
    }
    return fmt::format("if ({}1) {}", guard,
                       yield(step.value, fmt::format("{}({})", body_of(special), args), is_double));
  }

  void write_prim(const vm::Step& step) {
    const ir::Inst& inst = program_[step.value];
    const Prim& prim = prim_info(inst.prim);
    if (prim.has(prim_flags::Writes) && prim.has(prim_flags::Inline) && !inst.args.empty())
      describe_stored(step);
    std::string otherwise;
    for (const PrimId special : prim.specials) {
      const std::string path = attempt(step, prim, prim_info(special));
      if (path.empty()) continue;
      out_.line("{}{}", otherwise, path);
      otherwise = "else ";
    }

    std::string args = "vm";
    for (size_t i = 0; i < inst.args.size(); ++i)
      args += ", " + out_.operand(inst.args[i], prim.params[i] == types::Double);
    const bool is_cold = !otherwise.empty() && !prim.has(prim_flags::Inline) &&
                         !inst.args.empty() && inst.args.size() <= 3;
    const std::string call = out_.profiled(
        inst, is_cold
                  ? fmt::format("jird_call_cold{}({}, {})", inst.args.size(), args, body_of(prim))
                  : fmt::format("{}({})", body_of(prim), args));
    if (!prim.has(prim_flags::Fails)) {
      out_.line("{}{}", otherwise, yield(step.value, call, prim.result == types::Double));
      return;
    }
    out_.line("{}if (JIRD_UNLIKELY((word = {}) == JIRD_FAILED)) {}", otherwise, call,
              out_.fail(inst.origin, JIRD_FAULT_PRIMITIVE, {}, vm::expectation_of(inst)));
    out_.line("else {}", yield(step.value, "word"));
  }

  void write_test(ValueId value, const std::string& test) {
    out_.line("{}", branches_now_ ? branch_on(test) : yield(value, "jird_boolean(" + test + ')'));
  }

  void write_step(const vm::Step& step) {
    if (step.slot) {
      const bool is_double = out_.code.unboxed[step.value];
      out_.line("{} = {}(sp[{}]);", out_.local(step.value), is_double ? "jird_double_of" : "",
                *step.slot);
      return;
    }
    const ir::Inst& inst = program_[step.value];
    out_.move_to(inst.origin);
    if (inst.is_check()) {
      write_check(inst);
    } else if (inst.is_prim(PrimId::record_p)) {
      write_test(step.value, instance_test(inst));
    } else if (inst.op == Op::Prim) {
      write_prim(step);
    } else if (inst.op == Op::Test) {
      write_test(step.value, type_test(out_.boxed(inst.args[0]), inst.tested, inst.arg_types[0]));
    } else if (inst.op == Op::HasCode) {
      const vm::SegmentId entry = out_.code.procedures[inst.function].first;
      write_test(step.value, fmt::format("JIRD_PROCEDURE_CODE({}) == {}", out_.boxed(inst.args[0]),
                                         out_.statics.code(entry, out_.declarations)));
    } else if (inst.op == Op::Captured) {
      out_.line("{}", yield(step.value, fmt::format("JIRD_CAPTURED({}, {})",
                                                    out_.boxed(inst.args[0]), inst.index)));
    } else if (inst.op == Op::GlobalRef) {
      out_.line("{}",
                yield(step.value, out_.statics.global(inst.global, out_.declarations) + "[0]"));
    } else {
      describe_stored(step);
      out_.line("jird_store(vm, {}, {});", out_.statics.global(inst.global, out_.declarations),
                out_.boxed(inst.args[0]));
    }
  }

  FunctionWriter& out_;
  const ir::Program& program_;
  const vm::Segment& segment_;
  const vm::Block& block_;
  bool branches_now_ = false;  // the step that is being written is the branch's condition
};

}  // namespace

void write_steps(FunctionWriter& out, const vm::Segment& segment, const vm::Block& block) {
  StepWriter(out, segment, block).write();
}

}  // namespace jird::c
