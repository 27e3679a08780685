#pragma once

#include <span>

#include "frontend/expand/syntax_tree.h"
#include "frontend/macros/syntax_values.h"

namespace jird {

// Syntax as Scheme sees it, with the members of `SyntaxTree`. What a variable matches keeps its
// identity, and a template gives plain lists and data around the handles of its identifiers.
class ValueTree : public SyntaxValues {
 public:
  using Ref = Value;
  static constexpr bool kHasCheapLists = false;

  // Literals mean what they do in `home`.
  ValueTree(const SyntaxValues& values, Context home) : SyntaxValues(values), home_(home) {}

  [[nodiscard]] bool is_pair(Ref tree) const;
  [[nodiscard]] bool is_vector(Ref tree) const;
  [[nodiscard]] Ref car(Ref pair) const;
  [[nodiscard]] Ref cdr(Ref pair) const;
  [[nodiscard]] Ref elements(Ref vector) const;
  // A circular list counts as empty and improper.
  [[nodiscard]] Extent extent(Ref tree) const;
  [[nodiscard]] Value atom(Ref tree) const;
  [[nodiscard]] bool is_literal(Ref tree, const Syntax* literal) const;

  [[nodiscard]] Ref column(std::span<const Ref> items, Ref input) const;
  [[nodiscard]] Ref constant(Syntax* part) const;
  [[nodiscard]] Ref list(std::span<const Ref> items, Ref tail, const Syntax* part) const;
  [[nodiscard]] Ref vector(Ref elements, const Syntax* part) const;
  [[nodiscard]] Syntax* culprit(Syntax* part) const;

 private:
  Context home_;
};

}  // namespace jird
