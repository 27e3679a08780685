// What follows `=>` in a procedure: `T`, which is no check, or `(Maybe T)`, which is one.
#pragma once

#include "frontend/classes/type_name.h"

namespace jird {

extern const CoreForm kMaybe;

struct ResultType {
  TypeName name;
  StaticType type;
  bool is_maybe;
  Syntax* written;
};

ResultType parse_result_type(Expander& x, Syntax* written);

// Gives a procedure's body its declared result. Unless that is trusted or a `Maybe`, the static
// type of the body must prove it.
ast::Node* declare_result(Expander& x, const ResultType& result, ast::Node* body, bool is_trusted);

}  // namespace jird
