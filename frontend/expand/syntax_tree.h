// What patterns and templates work on is a tree: this one for `syntax-rules`, and `ValueTree`, with
// the same members, for `syntax-case`.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// The pairs that the cdrs lead through, and whether they end in the empty list.
struct Extent {
  size_t length;
  bool is_list;
};

// Syntax objects, during the use of a macro that has `mark`.
class SyntaxTree {
 public:
  using Ref = Syntax*;
  // A list knows its length, and can be the tail of another as it is.
  static constexpr bool kHasCheapLists = true;

  SyntaxTree(Expander& x, const Mark* mark) : x(x), mark_(mark) {}

  Expander& x;

  static bool is_pair(Ref tree) { return tree->is_pair(); }
  static bool is_vector(Ref tree) { return tree->is_vector(); }
  static Ref car(Ref pair) { return pair->car(); }
  static Ref cdr(Ref pair) { return pair->cdr(); }
  static Ref elements(Ref vector) { return vector->elements(); }
  static Extent extent(Ref tree) { return {tree->length(), tree->is_list()}; }
  // The empty list or an atom. Anything else gives a value that equals no atom.
  [[nodiscard]] Value atom(Ref tree) const {
    if (tree->kind() == Syntax::Kind::Atom) return x.datums[tree->atom()];
    return tree->is_null() ? JIRD_NULL : JIRD_UNDEFINED;
  }
  [[nodiscard]] bool is_literal(Ref tree, const Syntax* literal) const {
    if (!tree->is_identifier()) return false;
    x.spend(Work::Syntax, tree->name()->mark_count);
    return x.environment.same_meaning(tree->name(), literal->name(), mark_->definition);
  }

  // For what a repeated variable matched in `input`.
  [[nodiscard]] Ref column(SyntaxList items, Ref input) const {
    return x.store.list(items, x.store.null(Source::of(input)), Source::of(input));
  }
  // For the parts of a template.
  [[nodiscard]] Ref constant(Syntax* part) const { return x.store.wrap(part, mark_); }
  [[nodiscard]] Ref list(SyntaxList items, Ref tail, const Syntax* part) const {
    return x.store.list(items, tail, Source::introduced(part, mark_));
  }
  [[nodiscard]] Ref vector(Ref elements, const Syntax* part) const {
    return x.store.vector(elements, Source::introduced(part, mark_));
  }
  // What an error in making `part` is blamed on.
  [[nodiscard]] Syntax* culprit(Syntax* /*part*/) const { return mark_->use; }

 private:
  const Mark* mark_;
};

}  // namespace jird
