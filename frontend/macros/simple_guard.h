// The guards of rules that can be decided without running Scheme: tests of a template, such as
// (identifier? #'name), joined by `and`, `or` and `not`.
#pragma once

#include <vector>

#include "frontend/expand/syntax_tree.h"
#include "frontend/expand/template.h"

namespace jird {

class SimpleGuard {
 public:
  // Whether `guard` is one, and its names have their usual meanings one phase up.
  static bool covers(Expander& x, Syntax* guard);

  SimpleGuard(Expander& x, Syntax* guard, const Pattern& pattern, const RuleKeywords& keywords);

  [[nodiscard]] bool holds(const SyntaxTree& tree, SyntaxList matches) const;

 private:
  struct Operator;
  static const Operator* find_operator(Expander& x, Syntax* guard);

  const Operator* operator_;
  std::vector<SimpleGuard> parts_;
  std::vector<Template> operands_;
};

}  // namespace jird
