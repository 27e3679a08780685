// A procedure with optional or keyword parameters is two. Its body is a plain lambda that takes
// one argument for each parameter, and its entry, which callers see, supplies them.
#pragma once

#include <optional>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

// The body takes the parts in the order of these fields. What it gets for an argument that was
// left out is a constant: the default itself, or else JIRD_UNDEFINED.
struct Signature {
  struct Keyword {
    Datum keyword;
    std::optional<Datum> if_omitted;  // none if it is required
  };

  size_t required_count = 0;
  std::vector<Datum> optionals = {};
  std::vector<Keyword> keywords = {};
  bool takes_any_keyword = false;  // and the body gets them all, as a property list
  bool has_rest = false;
};

ast::Node* make_entry(Expander& x, const Syntax* where, const Signature& signature,
                      ast::Variable* body);

}  // namespace jird
