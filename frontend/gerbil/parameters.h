// Gerbil's lambda lists: `(a (b : T) (c 1) k: d j: (e 2) #!key table . rest)`.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

struct Parameter {
  // In the order in which a procedure's body receives them.
  enum class Kind : uint8_t { Required, Optional, Keyword, KeywordTable, Rest };

  Kind kind;
  Syntax* name;
  std::vector<Syntax*> contract = {};  // such as `: T`
  Syntax* default_value = nullptr;
  Syntax* keyword = nullptr;
};

// In the order of binding: a default or a contract sees the parameters before it.
using Parameters = std::vector<Parameter>;

Parameters parse_parameters(Expander& x, Syntax* formals);

// Whether each argument simply goes to the parameter at its position.
bool is_plain(const Parameters& parameters);
bool has_contract(const Parameters& parameters);

}  // namespace jird
