#include "frontend/macros/simple_guard.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "frontend/gerbil/pattern.h"

namespace jird {
namespace {

using Test = bool (*)(Expander&, SyntaxList operands);

template <bool (Syntax::*kTest)() const>
bool has_shape(Expander& /*x*/, SyntaxList operands) {
  return (operands[0]->*kTest)();
}

template <jird_kind kKind>
bool is_atom_of(Expander& x, SyntaxList operands) {
  return operands[0]->kind() == Syntax::Kind::Atom &&
         jird_is_kind(x.datums[operands[0]->atom()], kKind);
}

bool is_identifier_list(Expander& /*x*/, SyntaxList operands) {
  return operands[0]->is_list() &&
         std::ranges::all_of(operands[0]->items(), &Syntax::is_identifier);
}

bool is_underscore(Expander& x, SyntaxList operands) {
  return x.store.is_spelled(operands[0], "_");
}
bool is_ellipsis(Expander& x, SyntaxList operands) {
  return x.store.is_spelled(operands[0], "...");
}

bool is_free_identifier_equal(Expander& x, SyntaxList operands) {
  return operands[0]->is_identifier() && operands[1]->is_identifier() &&
         x.environment.same_meaning(operands[0]->name(), operands[1]->name(), x.environment.here());
}

bool names_match_pattern(Expander& x, SyntaxList operands) {
  return PatternCompiler::is_pattern(x, operands[0]);
}

// A module of jird's own need not import what its guards use.
bool is_standard(Expander& x, const Syntax* id) {
  const Environment::NextPhase phase(x.environment);
  const Meaning meaning = x.look_up(id).meaning;
  if (const auto* variable = std::get_if<ast::Variable*>(&meaning)) {
    return (*variable)->module != nullptr && (*variable)->module->is_stdlib;
  }
  if (const auto* macro = std::get_if<const Macro*>(&meaning)) {
    return (*macro)->definition().module->is_stdlib;
  }
  return true;
}

}  // namespace

struct SimpleGuard::Operator {
  std::string_view name;
  size_t operand_count;
  Test test = nullptr;  // null for those that join guards
};

const SimpleGuard::Operator* SimpleGuard::find_operator(Expander& x, Syntax* guard) {
  static constexpr std::array kOperators{
      Operator{"and", kMany},
      Operator{"or", kMany},
      Operator{"not", 1},
      Operator{"identifier?", 1, has_shape<&Syntax::is_identifier>},
      Operator{"identifier-list?", 1, is_identifier_list},
      Operator{"stx-null?", 1, has_shape<&Syntax::is_null>},
      Operator{"stx-pair?", 1, has_shape<&Syntax::is_pair>},
      Operator{"stx-list?", 1, has_shape<&Syntax::is_list>},
      Operator{"stx-keyword?", 1, is_atom_of<JIRD_KEYWORD>},
      Operator{"stx-string?", 1, is_atom_of<JIRD_STRING>},
      Operator{"underscore?", 1, is_underscore},
      Operator{"ellipsis?", 1, is_ellipsis},
      Operator{"free-identifier=?", 2, is_free_identifier_equal},
      Operator{"match-pattern?", 1, names_match_pattern},
  };
  if (!guard->is_list()) return nullptr;
  for (const Operator& known : kOperators) {
    const bool fits = known.operand_count == kMany || known.operand_count + 1 == guard->length();
    if (fits && x.store.starts_with(guard, known.name)) return &known;
  }
  return nullptr;
}

bool SimpleGuard::covers(Expander& x, Syntax* guard) {
  const Expander::Nesting nesting(x, guard);
  x.spend(Work::Expression);
  const Operator* found = find_operator(x, guard);
  if (found == nullptr || !is_standard(x, guard->car())) return false;
  return std::ranges::all_of(guard->cdr()->items(), [&](Syntax* operand) {
    if (found->test == nullptr) return covers(x, operand);
    return operand->is_list() && operand->length() == 2 && x.store.starts_with(operand, "syntax") &&
           is_standard(x, operand->car());
  });
}

SimpleGuard::SimpleGuard(Expander& x, Syntax* guard, const Pattern& pattern,
                         const RuleKeywords& keywords)
    : operator_(find_operator(x, guard)) {
  if (operator_ == nullptr) x.reject_shape(guard, "a guard");
  for (Syntax* operand : guard->cdr()->items()) {
    if (operator_->test == nullptr) {
      parts_.emplace_back(x, operand, pattern, keywords);
    } else {
      operands_.emplace_back(x, x.parse_list(operand, "a template", 2, 2)[1], pattern.variables(),
                             keywords);
    }
  }
}

bool SimpleGuard::holds(const SyntaxTree& tree, SyntaxList matches) const {
  if (operator_->test != nullptr) {
    std::vector<Syntax*> operands;
    operands.reserve(operands_.size());
    for (const Template& operand : operands_) {
      operands.push_back(operand.instantiate(tree, matches));
    }
    return operator_->test(tree.x, operands);
  }
  const auto part_holds = [&](const SimpleGuard& part) { return part.holds(tree, matches); };
  if (operator_->name == "and") return std::ranges::all_of(parts_, part_holds);
  return std::ranges::any_of(parts_, part_holds) == (operator_->name == "or");
}

}  // namespace jird
