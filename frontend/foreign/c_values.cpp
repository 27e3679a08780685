#include "frontend/foreign/c_values.h"

#include <fmt/core.h>

namespace jird {

using Kind = CType::Kind;

TypeBits scheme_type(const CType& type, bool is_result) {
  const TypeBits null = type.is_nullable ? types::False : types::Never;
  switch (type.kind) {
    case Kind::Void:
      return types::Void;
    case Kind::Bool:
      return is_result ? types::Boolean : types::Any;
    case Kind::Integer:
      return is_result ? types::Fixnum : types::Integer;
    case Kind::WideInteger:
      return types::Integer;
    case Kind::Real:
      return types::Double;
    case Kind::Char:
      return types::Char;
    case Kind::String:
      return types::String | null;
    case Kind::Pointer:
    case Kind::Struct:
      return is_result ? types::Other | null : types::Any;
    default:
      return types::Any;
  }
}

std::string check_for_c(const CType& type, const std::string& value,
                        const std::string& descriptor) {
  const auto call = [&](std::string_view function, const std::string& more = "") {
    return fmt::format("({}{}(___ps, {}{}{}))",
                       type.is_nullable ? value + " == JIRD_FALSE || " : "", function, value,
                       more.empty() ? "" : ", ", more);
  };
  switch (type.kind) {
    case Kind::Integer:
    case Kind::WideInteger:
      return call("JIRD_CHECK_INTEGER", type.spelling);
    case Kind::Real:
      return call("jird_check_flonum");
    case Kind::Char:
      return call("jird_check_char", type.detail);
    case Kind::String:
      return call("jird_check_string", type.detail);
    case Kind::Strings:
      return call("jird_check_strings", type.detail);
    case Kind::Pointer:
    case Kind::Struct:
      return call("jird_check_pointer", descriptor);
    case Kind::Function:
      return call("jird_check_function");
    default:
      return "";
  }
}

std::string to_c(const CType& type, const std::string& value) {
  switch (type.kind) {
    case Kind::Bool:
      return value + " != JIRD_FALSE";
    case Kind::Integer:
    case Kind::WideInteger:
      return fmt::format("jird_integer_bits({})", value);
    case Kind::Real:
      return fmt::format("jird_flonum_value({})", value);
    case Kind::Char:
      return fmt::format("jird_char_code({})", value);
    case Kind::String:
      return fmt::format("jird_to_c_string({}, {})", value, type.detail);
    case Kind::Strings:
      return fmt::format("jird_to_c_strings({}, {})", value, type.detail);
    case Kind::Pointer:
      return fmt::format("{0} == JIRD_FALSE ? NULL : jird_pointer_of({0})", value);
    case Kind::Struct:
      return fmt::format("*({}*)jird_pointer_of({})", type.spelling, value);
    case Kind::Function:
      return fmt::format("jird_to_c_function({})", value);
    default:
      return value;
  }
}

std::string from_c(const CType& type, const std::string& value, const std::string& descriptor) {
  const auto of_address = [&](std::string_view what, const std::string& more) {
    const std::string call =
        fmt::format("jird_from_c_{}(___ps, {}{}{})", what, value, more.empty() ? "" : ", ", more);
    return type.is_nullable ? call : fmt::format("({} ? {} : jird_fail_null(___ps))", value, call);
  };
  switch (type.kind) {
    case Kind::Void:
      return "JIRD_VOID";
    case Kind::Bool:
      return fmt::format("jird_boolean({})", value);
    case Kind::Integer:
    case Kind::WideInteger:
      return fmt::format("JIRD_FROM_C_INTEGER(___ps, {}, {})", value, type.spelling);
    case Kind::Real:
      return fmt::format("jird_flonum(___ps, {})", value);
    case Kind::Char:
      return fmt::format("jird_from_c_char(___ps, {} & {})", value, type.detail);
    case Kind::String:
      return of_address("string", type.detail);
    case Kind::Strings:
      return of_address("strings", type.detail);
    case Kind::Pointer:
      return of_address("pointer", descriptor);
    case Kind::Function:
      return of_address("function", "");
    case Kind::Struct:
      return fmt::format("jird_from_c_struct(___ps, &{0}, sizeof {0}, {1})", value, descriptor);
    default:
      return fmt::format("jird_unpin({})", value);
  }
}

bool may_fail_from_c(const CType& type) {
  switch (type.kind) {
    case Kind::Void:
    case Kind::Bool:
    case Kind::Integer:
    case Kind::WideInteger:
    case Kind::Real:
    case Kind::Object:
      return false;
    default:
      return !type.is_nullable;
  }
}

}  // namespace jird
