#include "frontend/macros/conversion.h"

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/macros/syntax_values.h"
#include "runtime/io/printer.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNotSyntax{"not-syntax",
                                              "a macro gave {}, which cannot be part of a program"};
constexpr size_t kMaxShownBytes = 100;

// Spares most programs the search for them.
struct OpaqueAtoms {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  bool may_exist = false;
};

bool is_opaque(Value value) {
  if (!jird_is_object(value)) return jird_is_procedure(value) || jird_is_record(value);
  switch (jird_kind_of(value)) {
    case JIRD_RECORD_TYPE:
    case JIRD_VALUES:
    case JIRD_TABLE:
    case JIRD_SYNTAX:
    case JIRD_PORT:
    case JIRD_ERROR:
    case JIRD_FOREIGN:
    case JIRD_FRAMES:
      return true;
    default:
      return false;
  }
}

class Conversion {
 public:
  Conversion(Expander& x, Source source, const Syntax* model)
      : values_(x), store_(x.store), source_(source), model_(model) {}

  Syntax* run(Value root) {
    for (tasks_.push_back({root}); !tasks_.empty();) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      if (task.to_assemble) {
        assemble(task.value, *task.to_assemble);
      } else {
        visit(task.value);
      }
    }
    return done_.back();
  }

 private:
  struct Seen {
    Syntax* syntax = nullptr;  // null while its parts are converted
    uint32_t label = 0;
  };
  struct Task {
    Value value;
    Seen* to_assemble = nullptr;
  };

  void visit(Value value) {
    values_.x.spend(Work::Syntax);
    if (!jird_is_pair(value) && !jird_is_vector(value)) {
      done_.push_back(leaf(value));
      return;
    }
    const auto [entry, is_new] = seen_.try_emplace(value);
    Seen& seen = entry->second;
    if (!is_new) {
      if (seen.syntax == nullptr && seen.label == 0) seen.label = store_.new_label();
      done_.push_back(seen.syntax != nullptr ? seen.syntax
                                             : store_.refer_to_label(seen.label, source_.span));
      return;
    }
    tasks_.push_back({value, &seen});
    if (jird_is_pair(value)) {
      tasks_.push_back({JIRD_CDR(value)});
      tasks_.push_back({JIRD_CAR(value)});
      return;
    }
    for (size_t i = jird_vector_size(value); i-- > 0;)
      tasks_.push_back({jird_vector_items(value)[i]});
  }

  Syntax* leaf(Value value) {
    if (Syntax* syntax = values_.find(value)) return syntax;
    if (value == JIRD_NULL) return store_.null(source_);
    if (is_opaque(value) || jird_is_kind(value, JIRD_BOX)) {
      values_.x.state<OpaqueAtoms>().may_exist = true;
    }
    if (model_ == nullptr || !jird_is_kind(value, JIRD_SYMBOL)) return store_.atom(value, source_);
    return store_.identifier(store_.name_like(model_->name(), values_.x.datums.hold(value)),
                             source_);
  }

  void assemble(Value value, Seen& seen) {
    const size_t first = done_.size() - (jird_is_pair(value) ? 2 : jird_vector_size(value));
    const SyntaxList parts = SyntaxList(done_).subspan(first);
    seen.syntax = jird_is_pair(value)
                      ? store_.pair(parts[0], parts[1], source_)
                      : store_.vector(store_.list(parts, store_.null(source_), source_), source_);
    if (seen.label != 0) store_.define_label(seen.label, seen.syntax);
    done_.resize(first);
    done_.push_back(seen.syntax);
  }

  SyntaxValues values_;
  SyntaxStore& store_;
  Source source_;
  const Syntax* model_;
  std::vector<Task> tasks_;
  std::vector<Syntax*> done_;
  std::unordered_map<Value, Seen> seen_;
};

}  // namespace

Syntax* to_syntax(Expander& x, Value value, Source source, const Syntax* model) {
  return Conversion(x, source, model).run(value);
}

void check_literal(Expander& x, Syntax* literal, Value value) {
  if (!jird_is_pointer(value) || !x.state<OpaqueAtoms>().may_exist) return;
  const Module& module = x.environment.module().at_phase(0);
  if (module.is_open || module.is_interactive) return;
  std::unordered_set<Value> seen;
  for (std::vector<Value> unvisited{value}; !unvisited.empty();) {
    const Value next = unvisited.back();
    unvisited.pop_back();
    if (!jird_is_pointer(next) || !seen.insert(next).second) continue;
    if (jird_is_pair(next)) {
      unvisited.insert(unvisited.end(), {JIRD_CAR(next), JIRD_CDR(next)});
    } else if (jird_is_vector(next)) {
      unvisited.insert(unvisited.end(), jird_vector_items(next),
                       jird_vector_items(next) + jird_vector_size(next));
    } else if (jird_is_kind(next, JIRD_BOX)) {
      unvisited.push_back(jird_fields(next)[0]);
    } else if (is_opaque(next)) {
      x.reject(kNotSyntax, literal,
               print_to_string(x.datums.vm(), next, PrintStyle::Write, kMaxShownBytes));
    }
  }
}

}  // namespace jird
