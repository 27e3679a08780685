#include "runtime/io/print_atom.h"

#include <algorithm>

#include "runtime/abi/ports.h"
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

void append_char(std::string& text, uint32_t code) {
  text += "#\\";
  if (const auto* named = std::ranges::find(kNamedChars, code, &NamedChar::code);
      named != kNamedChars.end()) {
    text += named->name;
  } else if (is_invisible(code)) {
    append_hex(text, code);
  } else {
    append_utf8(text, code);
  }
}

void append_plain(std::string& text, Value string, size_t limit) {
  const size_t count = string_size(string) > limit ? limit + 1 : string_size(string);
  const size_t start = text.size();
  text.resize(start + string_utf8_size(string, 0, count));
  encode_string(string, 0, count, text.data() + start);
}

void append_escaped(std::string& text, Value string, char quote, size_t limit) {
  text += quote;
  for (size_t i = 0; i < string_size(string) && text.size() <= limit; ++i) {
    const uint32_t code = string_char(string, i);
    if (code == '\\' || code == static_cast<uint32_t>(quote)) text += '\\';
    if (!is_invisible(code)) {
      append_utf8(text, code);
      continue;
    }
    text += '\\';
    if (const size_t index = kEscapedControls.find(static_cast<char>(code));
        code <= kMaxAscii && index < kEscapeLetters.size()) {
      text += kEscapeLetters[index];
    } else {
      append_hex(text, code);
      text += ';';
    }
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

bool needs_bars(std::string_view name) {
  if (name.empty() || name[0] == '#' || looks_numeric(name)) return true;
  while (!name.empty()) {
    const DecodedChar c = decode_utf8(name);
    if (is_delimiter(name[0]) || c.code == '\\' || is_invisible(c.code)) return true;
    name.remove_prefix(c.size);
  }
  return false;
}

void append_symbol(std::string& text, Value symbol, bool quoted, size_t limit) {
  const size_t start = text.size();
  append_plain(text, symbol_name(symbol), limit);
  if (quoted && needs_bars(std::string_view(text).substr(start))) {
    text.resize(start);
    append_escaped(text, symbol_name(symbol), '|', limit);
  }
}

void append_bytevector(std::string& text, Value bytes, size_t limit) {
  text += "#u8(";
  for (size_t i = 0; i < jird_length_of(bytes) && text.size() <= limit; ++i) {
    if (i != 0) text += ' ';
    append_number(text, jird_fixnum(jird_bytes(bytes)[i]), 10);
  }
  text += ')';
}

void append_port(std::string& text, Value port, size_t limit) {
  const Value* fields = jird_fields(port);
  const int64_t mode = jird_fixnum_value(fields[JIRD_PORT_MODE]);
  text += (mode & JIRD_MODE_BINARY) != 0 ? "#<binary-" : "#<";
  text += (mode & JIRD_MODE_OUTPUT) != 0 ? "output-port" : "input-port";
  if (fields[JIRD_PORT_NAME] != JIRD_FALSE) {
    text += ' ';
    append_escaped(text, fields[JIRD_PORT_NAME], '"', limit);
  }
  text += '>';
}

void append_object(std::string& text, Value object, bool quoted, size_t limit) {
  switch (jird_kind_of(object)) {
    case JIRD_SYMBOL:
      return append_symbol(text, object, quoted, limit);
    case JIRD_KEYWORD:
      append_symbol(text, object, quoted, limit);
      if (quoted) text += ':';
      return;
    case JIRD_STRING:
      return quoted ? append_escaped(text, object, '"', limit) : append_plain(text, object, limit);
    case JIRD_BYTEVECTOR:
      return append_bytevector(text, object, limit);
    case JIRD_PORT:
      return append_port(text, object, limit);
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

void append_atom(std::string& text, Value atom, bool quoted, size_t limit) {
  if (is_number(atom)) {
    append_number(text, atom, 10);
  } else if (jird_is_object(atom)) {
    append_object(text, atom, quoted, limit);
  } else if (jird_is_char(atom)) {
    (quoted ? append_char : append_utf8)(text, jird_char_code(atom));
  } else {
    text += jird_is_procedure(atom) ? "#<procedure>" : constant_name(atom);
  }
}

void append_record_type_name(std::string& text, Value type) {
  const std::string name = string_to_utf8(symbol_name(jird_fields(type)[0]));
  const size_t trim = name.size() > 2 && name.front() == '<' && name.back() == '>' ? 1 : 0;
  text.append(name, trim, name.size() - 2 * trim);
}

}  // namespace jird
