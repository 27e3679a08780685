// C expressions that convert values between Scheme and C. They name the machine `___ps`. Custom
// types have macros instead.
#pragma once

#include <string>

#include "frontend/foreign/c_type.h"

namespace jird {

// The type that the optimizer knows a value by. C checks the rest.
TypeBits scheme_type(const CType& type, bool is_result);

// `descriptor` is the address of the `jird_foreign_type` of a pointer or a struct.

// A condition, which leaves a failure if it is false. Empty if every value will do.
std::string check_for_c(const CType& type, const std::string& value, const std::string& descriptor);
// Of a value that has passed its check.
std::string to_c(const CType& type, const std::string& value);
// `value` is a variable.
std::string from_c(const CType& type, const std::string& value, const std::string& descriptor);
// Whether that may give JIRD_FAILED.
bool may_fail_from_c(const CType& type);

}  // namespace jird
