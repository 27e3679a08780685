// Code that builds a list, for quasiquotation and brackets.
#pragma once

#include <span>

#include "frontend/expand/expander.h"

namespace jird {

struct ListPart {
  const Syntax* where;
  ast::Node* value;
  bool is_spliced;
};

// A null `tail` is the empty list. A spliced list is copied, unless nothing follows it. Each splice
// nests the code one level deeper.
ast::Node* build_list(Expander& x, const Syntax* where, std::span<const ListPart> parts,
                      ast::Node* tail);

}  // namespace jird
