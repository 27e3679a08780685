#include "frontend/macros/value_tree.h"

#include <vector>

namespace jird {

bool ValueTree::is_pair(Ref tree) const {
  const Syntax* syntax = find(tree);
  return syntax != nullptr ? syntax->is_pair() : jird_is_pair(tree);
}

bool ValueTree::is_vector(Ref tree) const {
  const Syntax* syntax = find(tree);
  return syntax != nullptr ? syntax->is_vector() : jird_is_vector(tree);
}

Value ValueTree::car(Ref pair) const {
  return jird_is_pair(pair) ? JIRD_CAR(pair) : handle(find(pair)->car());
}

Value ValueTree::cdr(Ref pair) const {
  return jird_is_pair(pair) ? JIRD_CDR(pair) : handle(find(pair)->cdr());
}

Value ValueTree::elements(Ref vector) const {
  if (Syntax* syntax = find(vector)) return handle(syntax->elements());
  return make_list(x.datums.vm(), {jird_vector_items(vector), jird_vector_size(vector)});
}

Extent ValueTree::extent(Ref tree) const {
  size_t length = 0;
  for (Value behind = tree; jird_is_pair(tree);) {
    tree = JIRD_CDR(tree);
    if (++length % 2 == 0) behind = JIRD_CDR(behind);
    if (tree == behind) return {0, false};
  }
  const Syntax* tail = find(tree);
  if (tail == nullptr) return {length, tree == JIRD_NULL};
  return {length + tail->length(), tail->is_list()};
}

Value ValueTree::atom(Ref tree) const {
  if (Syntax* syntax = find(tree)) return SyntaxTree(x, mark()).atom(syntax);
  return tree;
}

bool ValueTree::is_literal(Ref tree, const Syntax* literal) const {
  const Name* input = name(tree);
  if (input == nullptr) return false;
  x.spend(Work::Syntax, input->mark_count);
  // Outside a macro, there is no place of use where the input could mean something else.
  if (mark() == nullptr) return input->symbol == literal->name()->symbol;
  // A helper's literal may also mean what it does in the macro that called the helper.
  return x.environment.same_meaning(input, literal->name(), home_) ||
         (mark()->definition.module != home_.module &&
          x.environment.same_meaning(input, literal->name(), mark()->definition));
}

Value ValueTree::column(std::span<const Ref> items, Ref /*input*/) const {
  return make_list(x.datums.vm(), items);
}

// Compiling the template has bounded its depth.
Value ValueTree::constant(Syntax* part) const {
  x.spend(Work::Syntax);
  if (part->is_null()) return JIRD_NULL;
  if (part->kind() == Syntax::Kind::Atom) return x.datums[part->atom()];
  if (part->is_vector()) return vector(constant(part->elements()), part);
  if (!part->is_pair()) return introduce(part);
  std::vector<Value> items;
  items.reserve(part->length());
  for (; part->is_pair(); part = part->cdr()) items.push_back(constant(part->car()));
  return list(items, constant(part), part);
}

Value ValueTree::list(std::span<const Ref> items, Ref tail, const Syntax* /*part*/) const {
  return make_list(x.datums.vm(), items, tail);
}

Value ValueTree::vector(Ref elements, const Syntax* /*part*/) const {
  const Value vector = allocate_vector(x.datums.vm(), extent(elements).length);
  for (Value* item = jird_vector_items(vector); is_pair(elements); elements = cdr(elements)) {
    *item++ = car(elements);
  }
  return vector;
}

Syntax* ValueTree::culprit(Syntax* part) const { return mark() != nullptr ? mark()->use : part; }

}  // namespace jird
