// The types of Gambit's C interface.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

struct CType {
  enum class Kind : uint8_t {
    Void,
    Bool,
    Integer,      // every value is a fixnum
    WideInteger,  // of 64 bits
    Real,
    Char,
    String,
    Strings,
    Pointer,
    Struct,  // passed by value; Scheme holds a copy
    Function,
    Object,
    Custom,
  };

  Kind kind;
  std::string spelling;  // in C; a name may follow it
  // A character's largest code, or a string's `jird_c_encoding`.
  std::string detail = {};
  bool is_nullable = false;
  std::vector<std::string> tags = {};
  std::string release = {};
  // The endings of the macros of a custom type.
  std::string to_scheme = {};
  std::string to_c = {};

  [[nodiscard]] bool is_text() const { return kind == Kind::String || kind == Kind::Strings; }
};

// What `c-define-type` has named.
using NamedCTypes = std::map<std::string, CType>;

CType parse_c_type(Expander& x, const NamedCTypes& named, Syntax* syntax);
// Of a list of types, none of them `void`.
std::vector<CType> parse_c_parameters(Expander& x, const NamedCTypes& named, Syntax* list);
// Null if there is none of that name.
const CType* built_in_c_type(std::string_view name);

bool is_c_identifier(std::string_view text);
std::string parse_c_identifier(Expander& x, Syntax* string);

}  // namespace jird
