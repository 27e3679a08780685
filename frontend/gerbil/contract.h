// Contracts that name a built-in type.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {
namespace {

inline bool starts_contract(Expander& x, Syntax* item) {
  for (const char* marker : {":", ":?", ":-", "::-", ":~"}) {
    if (x.store.is_spelled(item, marker)) return true;
  }
  return false;
}

inline TypeBits built_in_type(Expander& x, Syntax* name) {
  const std::string spelling = x.spelling(x.parse_identifier(name));
  const auto type = spelling == ":t" ? std::optional<TypeBits>(types::Any) : find_type(spelling.substr(1));
  if (!type) x.reject_shape(name, "a built-in type");
  return *type;
}

inline void annotate(Expander& x, ast::Variable* variable, SyntaxList contract, Steps& checks) {
  const bool is_nullable = x.store.is_spelled(contract[0], ":?");
  if (contract.size() != 2 || !(is_nullable || x.store.is_spelled(contract[0], ":"))) {
    x.reject_shape(contract[0], "`:` or `:?`, and a type");
  }
  const TypeBits type = built_in_type(x, contract[1]) | (is_nullable ? types::False : 0);
  checks.push_back({nullptr, x.at(contract[1]).check(variable, type)});
}

inline void check_result_type(Expander& x, Syntax* type) { built_in_type(x, type); }

}  // namespace
}  // namespace jird
