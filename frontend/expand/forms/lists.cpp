#include "frontend/expand/forms/lists.h"

#include <utility>

namespace jird {
namespace {

using ast::Node;

// Up to this many items go in front of a tail with `cons`, which nests; more are copied there.
constexpr size_t kMaxConses = 8;

Node* append(Node* list, Node* tail, const Builder& make) {
  ast::Variable* front = make.variable("spliced");
  ast::Variable* back = make.variable("tail");
  Node* is_empty = make.call(PrimId::null_p, {make.reference(front)});
  Node* copy = make.call(PrimId::list_append, {make.reference(front), make.reference(back)});
  Node* checked = make.let({{nullptr, make.check(front, types::List)}},
                           make.branch(is_empty, make.reference(back), copy));
  return make.let({{front, list}, {back, tail}}, checked);
}

Node* prepend(std::span<const ListPart> items, Node* tail, const Builder& make) {
  Nodes values;
  for (const ListPart& item : items) values.push_back(item.value);
  if (tail == nullptr) return make.call(PrimId::list, std::move(values));
  if (values.size() > kMaxConses) {
    return make.call(PrimId::list_append, {make.call(PrimId::list, std::move(values)), tail});
  }
  for (size_t i = values.size(); i-- > 0;) tail = make.call(PrimId::cons, {values[i], tail});
  return tail;
}

}  // namespace

Node* build_list(Expander& x, const Syntax* where, std::span<const ListPart> parts, Node* tail) {
  const Builder make = x.at(where);
  while (!parts.empty()) {
    size_t start = parts.size();
    while (start > 0 && !parts[start - 1].is_spliced) --start;
    if (start < parts.size()) {
      tail = prepend(parts.subspan(start), tail, make);
    } else {
      const ListPart& splice = parts[--start];
      tail = tail != nullptr ? append(splice.value, tail, x.at(splice.where)) : splice.value;
    }
    parts = parts.first(start);
  }
  return tail != nullptr ? tail : make.constant(JIRD_NULL);
}

}  // namespace jird
