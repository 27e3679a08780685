#include "runtime/io/print_atom.h"

#include <algorithm>

#include "runtime/abi/foreign.h"
#include "runtime/abi/ports.h"
#include "runtime/classes/record_type.h"
#include "runtime/control/procedure_names.h"
#include "runtime/data/elements.h"
#include "runtime/io/notation.h"
#include "runtime/numbers/number.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

// Controls, and the spaces and format characters that would be lost on a reader. A few ranges do
// for this, where Unicode's classes would put their tables in every program.
bool is_invisible(uint32_t code) {
  return is_control(code) || code == 0xA0 || code == 0xAD || (code >= 0x2000 && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202F) || (code >= 0x205F && code <= 0x206F) || code == 0xFEFF;
}

void append_hex(std::string& text, uint32_t code) {
  text += 'x';
  append_number(text, jird_fixnum(code), 16);
}

void append_char(std::string& text, uint32_t code, Dialect dialect) {
  text += "#\\";
  const auto* added = std::ranges::find(kGerbilChars, code, &NamedChar::code);
  if (const auto* named = std::ranges::find(kNamedChars, code, &NamedChar::code);
      named != kNamedChars.end()) {
    text += named->name;
  } else if (dialect == Dialect::Gerbil && added != kGerbilChars.end()) {
    text += added->name;
  } else if (is_invisible(code)) {
    append_hex(text, code);
  } else {
    append_utf8(text, code);
  }
}

void append_plain(std::string& text, Value string, size_t limit) {
  const size_t count = string_size(string) > limit ? limit + 1 : string_size(string);
  if (const auto plain = count == string_size(string) ? ascii_text(string) : std::nullopt) {
    text += *plain;
    return;
  }
  const size_t start = text.size();
  text.resize(start + string_utf8_size(string, 0, count));
  encode_string(string, 0, count, text.data() + start);
}

void append_escaped_char(std::string& text, uint32_t code, char quote, Dialect dialect) {
  if (code == '\\' || code == static_cast<uint32_t>(quote)) text += '\\';
  if (!is_invisible(code)) {
    code <= kMaxAscii ? text.push_back(static_cast<char>(code)) : append_utf8(text, code);
    return;
  }
  text += '\\';
  const std::string_view letters =
      dialect == Dialect::Gerbil ? kGerbilEscapeLetters : kEscapeLetters;
  if (const size_t index = kEscapedControls.find(static_cast<char>(code));
      code <= kMaxAscii && index < letters.size()) {
    text += letters[index];
  } else {
    append_hex(text, code);
    text += ';';
  }
}

void append_escaped(std::string& text, Value string, char quote, const AtomStyle& style) {
  text += quote;
  for (size_t i = 0; i < string_size(string) && text.size() <= style.limit; ++i) {
    append_escaped_char(text, string_char(string, i), quote, style.dialect);
  }
  text += quote;
}

// Other readers take anything that starts like an infinity or a NaN for a number.
bool looks_numeric(std::string_view name) {
  if (!may_start_number(name[0])) return false;
  const std::string_view after_sign = name.substr(1, 5);
  return name == "." || is_number_syntax(name) || matches_in_any_case(after_sign, "inf.0") ||
         matches_in_any_case(after_sign, "nan.0");
}

bool needs_bars(std::string_view name, bool is_keyword, Dialect dialect) {
  const bool is_gerbil = dialect == Dialect::Gerbil;
  if (name.empty() || (name[0] == '#' && !(is_gerbil && name.starts_with("##")))) return true;
  if (!is_keyword && (looks_numeric(name) || (is_gerbil && name.size() > 1 && name.back() == ':')))
    return true;
  while (!name.empty()) {
    const DecodedChar c = decode_utf8(name);
    if (is_delimiter(name[0]) || c.code == '\\' || is_invisible(c.code)) return true;
    name.remove_prefix(c.size);
  }
  return false;
}

void append_symbol(std::string& text, Value symbol, const AtomStyle& style) {
  const bool is_keyword = jird_kind_of(symbol) == JIRD_KEYWORD;
  if (style.quoted && style.dialect == Dialect::Gerbil && !is_interned(symbol))
    text += kUninternedPrefix;
  const size_t start = text.size();
  append_plain(text, symbol_name(symbol), style.limit);
  if (!style.quoted) return;
  if (needs_bars(std::string_view(text).substr(start), is_keyword, style.dialect)) {
    text.resize(start);
    append_escaped(text, symbol_name(symbol), '|', style);
  }
  if (is_keyword) text += ':';
}

void append_numeric_vector(std::string& text, Value vector, const ElementType& type, size_t limit) {
  text.append("#").append(type.name) += '(';
  for (size_t i = 0; i < type.count(vector) && text.size() <= limit; ++i) {
    if (i != 0) text += ' ';
    type.append(text, vector, i);
  }
  text += ')';
}

void append_port(std::string& text, Value port, const AtomStyle& style) {
  const Value* fields = jird_fields(port);
  const int64_t mode = jird_fixnum_value(fields[JIRD_PORT_MODE]);
  text += (mode & JIRD_MODE_BINARY) != 0 ? "#<binary-" : "#<";
  text += (mode & JIRD_MODE_OUTPUT) != 0 ? "output-port" : "input-port";
  if (fields[JIRD_PORT_NAME] != JIRD_FALSE) {
    text += ' ';
    append_escaped(text, fields[JIRD_PORT_NAME], '"', style);
  }
  text += '>';
}

void append_foreign(std::string& text, Value object) {
  const char* tag = jird_foreign_type_of(object)->tag;
  text.append("#<").append(tag != nullptr ? tag : "foreign") += '>';
}

void append_object(std::string& text, Value object, const AtomStyle& style) {
  if (const ElementType* type = element_type_of(object)) {
    return append_numeric_vector(text, object, *type, style.limit);
  }
  switch (jird_kind_of(object)) {
    case JIRD_SYMBOL:
    case JIRD_KEYWORD:
      return append_symbol(text, object, style);
    case JIRD_STRING:
      return style.quoted ? append_escaped(text, object, '"', style)
                          : append_plain(text, object, style.limit);
    case JIRD_PORT:
      return append_port(text, object, style);
    case JIRD_TABLE:
      text += "#<hash-table>";
      return;
    case JIRD_FOREIGN:
      return append_foreign(text, object);
    case JIRD_SYNTAX:
      text += "#<syntax>";
      return;
    case JIRD_RECORD_TYPE:
      text += "#<record-type ";
      append_record_type_name(text, object);
      text += '>';
      return;
    default:
      text += "#<object>";
  }
}

std::string_view constant_name(Value constant) {
  if (constant == JIRD_FALSE) return "#f";
  if (constant == JIRD_TRUE) return "#t";
  if (constant == JIRD_NULL) return "()";
  const auto* named = std::ranges::find(kNamedConstants, constant, &NamedConstant::value);
  return named != kNamedConstants.end() ? named->name : "#!undefined";
}

}  // namespace

void append_atom(std::string& text, Value atom, const AtomStyle& style) {
  if (is_number(atom)) {
    append_number(text, atom, 10);
  } else if (jird_is_object(atom)) {
    append_object(text, atom, style);
  } else if (jird_is_char(atom)) {
    const uint32_t code = jird_char_code(atom);
    style.quoted ? append_char(text, code, style.dialect) : append_utf8(text, code);
  } else if (jird_is_procedure(atom)) {
    const std::string name = name_of_procedure(atom);
    text.append(name.empty() ? "#<procedure" : "#<procedure ").append(name) += '>';
  } else {
    text += constant_name(atom);
  }
}

std::string written_name(std::string_view name, bool is_keyword) {
  const std::string colon = is_keyword ? ":" : "";
  if (!needs_bars(name, is_keyword, Dialect::Gerbil)) return std::string(name) + colon;
  std::string text = "|";
  while (!name.empty()) {
    const DecodedChar c = decode_utf8(name);
    append_escaped_char(text, c.code, '|', Dialect::Gerbil);
    name.remove_prefix(c.size);
  }
  return text + '|' + colon;
}

void append_record_type_name(std::string& text, Value type) {
  const std::string name = string_to_utf8(symbol_name(type_name(type)));
  const size_t trim = name.size() > 2 && name.front() == '<' && name.back() == '>' ? 1 : 0;
  text.append(name, trim, name.size() - 2 * trim);
}

}  // namespace jird
