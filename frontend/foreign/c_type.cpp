#include "frontend/foreign/c_type.h"

#include <algorithm>
#include <cctype>

#include "frontend/libraries/shapes.h"
#include "runtime/abi/foreign_calls.h"

namespace jird {
namespace {

using Kind = CType::Kind;

constexpr SourceError<std::string> kUnknownType{"unknown-c-type", "`{}` is not a C type"};

NamedCTypes make_built_in_types() {
  NamedCTypes types{
      {"void", {Kind::Void, "void"}},
      {"bool", {Kind::Bool, "___BOOL"}},
      {"scheme-object", {Kind::Object, "___SCMOBJ"}},
      {"float", {Kind::Real, "float"}},
      {"float32", {Kind::Real, "float"}},
      {"double", {Kind::Real, "double"}},
      {"float64", {Kind::Real, "double"}},
      {"char", {Kind::Char, "char", "0xFF"}},
      {"signed-char", {Kind::Char, "signed char", "0xFF"}},
      {"unsigned-char", {Kind::Char, "unsigned char", "0xFF"}},
      {"ISO-8859-1", {Kind::Char, "___ISO_8859_1", "0xFF"}},
      {"UCS-2", {Kind::Char, "___UCS_2", "0xFFFF"}},
      {"UCS-4", {Kind::Char, "___UCS_4", "0xFFFFFFFF"}},
      {"wchar_t", {Kind::Char, "wchar_t", "0xFFFFFFFF"}},
      {"size_t", {Kind::WideInteger, "size_t"}},
      {"ssize_t", {Kind::WideInteger, "ssize_t"}},
      {"ptrdiff_t", {Kind::WideInteger, "ptrdiff_t"}},
  };
  const auto add_integers = [&](Kind kind, const std::string& name, const std::string& spelling) {
    types[name] = {kind, spelling};
    types["unsigned-" + name] = {kind, (spelling.ends_with("_t") ? "u" : "unsigned ") + spelling};
  };
  for (const std::string name : {"short", "int"}) add_integers(Kind::Integer, name, name);
  for (const std::string name : {"int8", "int16", "int32"}) {
    add_integers(Kind::Integer, name, name + "_t");
  }
  add_integers(Kind::WideInteger, "long", "long");
  add_integers(Kind::WideInteger, "long-long", "long long");
  add_integers(Kind::WideInteger, "int64", "int64_t");

  const auto add_strings = [&](const std::string& name, const std::string& unit,
                               const std::string& encoding) {
    types[name + "-string"] = {Kind::String, unit + '*', encoding, true};
    types["nonnull-" + name + "-string"] = {Kind::String, unit + '*', encoding};
    types["nonnull-" + name + "-string-list"] = {Kind::Strings, unit + "**", encoding};
  };
  add_strings("char", "char", "JIRD_LATIN_1");
  add_strings("ISO-8859-1", "___ISO_8859_1", "JIRD_LATIN_1");
  add_strings("UTF-8", "char", "JIRD_UTF_8");
  add_strings("UTF-16", "uint16_t", "JIRD_UTF_16");
  add_strings("UCS-2", "___UCS_2", "JIRD_UCS_2");
  add_strings("UCS-4", "___UCS_4", "JIRD_UCS_4");
  add_strings("wchar_t", "wchar_t", "JIRD_UCS_4");
  return types;
}

std::vector<std::string> parse_tags(Expander& x, Syntax* syntax) {
  if (is_atom(x, syntax, JIRD_FALSE)) return {};
  if (syntax->is_identifier()) return {x.spelling(syntax)};
  std::vector<std::string> tags;
  for (Syntax* tag : x.parse_list(syntax, "a tag, a list of tags, or #f", 1)) {
    tags.push_back(x.spelling(x.parse_identifier(tag)));
  }
  return tags;
}

// `options` are the tags and the release function, both of which may be missing.
CType foreign_type(Expander& x, Kind kind, const std::string& spelling, SyntaxList options) {
  CType type{kind, spelling};
  type.tags = options.empty() ? std::vector{spelling} : parse_tags(x, options[0]);
  if (options.size() > 1 && !is_atom(x, options[1], JIRD_FALSE)) {
    type.release = parse_c_identifier(x, options[1]);
  } else if (kind == Kind::Struct) {
    type.release = "free";
  }
  return type;
}

CType parse_function_type(Expander& x, const NamedCTypes& named, Syntax* syntax) {
  const auto parts = x.parse_list(syntax, "(function (type ...) result-type)", 3, 3);
  std::string params;
  for (const CType& param : parse_c_parameters(x, named, parts[1])) {
    params += (params.empty() ? "" : ", ") + param.spelling;
  }
  return {Kind::Function,
          fmt::format("__typeof__({} (*)({}))", parse_c_type(x, named, parts[2]).spelling,
                      params.empty() ? "void" : params)};
}

CType parse_compound_type(Expander& x, const NamedCTypes& named, Syntax* syntax) {
  const std::string head = head_word(x, syntax);
  if (head == "function" || head == "nonnull-function") {
    CType type = parse_function_type(x, named, syntax);
    type.is_nullable = head == "function";
    return type;
  }
  const bool is_pointer = head == "pointer" || head == "nonnull-pointer";
  if (!is_pointer && head != "struct" && head != "union" && head != "type") {
    x.reject(kUnknownType, syntax, x.store.describe(syntax));
  }
  const auto parts = x.parse_list(syntax, "(" + head + " type [tags [release-function]])", 2, 4);
  const SyntaxList options = SyntaxList(parts).subspan(2);
  if (!is_pointer) {
    const std::string name = x.parse_string(parts[1], "a name in C, as a string");
    return foreign_type(x, Kind::Struct, head == "type" ? name : head + ' ' + name, options);
  }
  CType type =
      foreign_type(x, Kind::Pointer, parse_c_type(x, named, parts[1]).spelling + '*', options);
  type.is_nullable = head == "pointer";
  return type;
}

}  // namespace

const CType* built_in_c_type(std::string_view name) {
  static const NamedCTypes types = make_built_in_types();
  const auto found = types.find(std::string(name));
  return found == types.end() ? nullptr : &found->second;
}

CType parse_c_type(Expander& x, const NamedCTypes& named, Syntax* syntax) {
  const Expander::Nesting nesting(x, syntax);
  if (is_string(x, syntax)) return foreign_type(x, Kind::Struct, x.parse_string(syntax, ""), {});
  if (!syntax->is_identifier()) return parse_compound_type(x, named, syntax);
  const std::string name = x.spelling(syntax);
  if (const CType* type = built_in_c_type(name)) return *type;
  const auto found = named.find(name);
  if (found == named.end()) x.reject(kUnknownType, syntax, name);
  return found->second;
}

std::vector<CType> parse_c_parameters(Expander& x, const NamedCTypes& named, Syntax* list) {
  constexpr size_t kMost = JIRD_MOST_FOREIGN_ARGUMENTS;
  std::vector<CType> types;
  for (Syntax* item :
       x.parse_list(list, fmt::format("a list of up to {} C types", kMost), 0, kMost)) {
    types.push_back(parse_c_type(x, named, item));
    if (types.back().kind == Kind::Void) x.reject_shape(item, "the type of a value");
  }
  return types;
}

bool is_c_identifier(std::string_view text) {
  const auto is_part = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_part);
}

std::string parse_c_identifier(Expander& x, Syntax* string) {
  std::string name = string->is_identifier() ? x.spelling(string)
                                             : x.parse_string(string, "a name in C, as a string");
  if (!is_c_identifier(name)) x.reject_shape(string, "a name that C allows");
  return name;
}

}  // namespace jird
