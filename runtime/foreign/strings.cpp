// Strings on their way to and from C.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "runtime/abi/foreign_calls.h"
#include "runtime/data/list.h"
#include "runtime/io/ending.h"
#include "runtime/text/string.h"
#include "runtime/text/utf16.h"
#include "runtime/text/utf8.h"

using namespace jird;

namespace {

uint32_t largest_code(jird_c_encoding encoding) {
  if (encoding == JIRD_LATIN_1) return kMaxNarrowChar;
  return encoding == JIRD_UCS_2 ? kMaxUtf16Unit : kMaxCodePoint;
}

// With the final null.
size_t most_bytes(Value string, jird_c_encoding encoding) {
  const size_t length = string_size(string);
  if (encoding == JIRD_UTF_8) return string_utf8_size(string, 0, length) + 1;
  return (length + 1) * (encoding == JIRD_LATIN_1 ? 1 : sizeof(uint32_t));
}

template <typename Unit>
void write_units(Value string, Unit* out) {
  const auto put = [&](uint32_t unit) { *out++ = static_cast<Unit>(unit); };
  visit_chars(string, [&](auto chars) {
    for (const uint32_t code : chars) {
      sizeof(Unit) == sizeof(uint16_t) ? encode_utf16(code, put) : put(code);
    }
  });
  *out = 0;
}

void write_string(Value string, jird_c_encoding encoding, char* out, size_t size) {
  if (encoding == JIRD_UTF_8) {
    encode_string(string, 0, string_size(string), out);
    out[size - 1] = '\0';
  } else if (encoding == JIRD_LATIN_1) {
    write_units(string, out);
  } else if (encoding == JIRD_UCS_4) {
    write_units(string, reinterpret_cast<uint32_t*>(out));
  } else {
    write_units(string, reinterpret_cast<uint16_t*>(out));
  }
}

template <typename Unit>
Value read_units(Vm* vm, const Unit* text) {
  return build_string(vm, [&](auto consume) {
    for (const Unit* next = text; *next != 0;) {
      uint32_t code = *next++;
      if (is_high_surrogate(code) && is_low_surrogate(*next)) code = join_surrogates(code, *next++);
      consume(is_scalar_value(code) ? code : kReplacementChar);
    }
  });
}

char* allocate_for_c(size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) flush_and_fail("out of memory for a C string");
  return static_cast<char*>(block);
}

}  // namespace

bool jird_check_string(Vm* vm, Value v, jird_c_encoding encoding) {
  const uint32_t most = largest_code(encoding);
  const auto fits = [&](uint32_t code) { return code != 0 && code <= most; };
  if (!jird_is_kind(v, JIRD_STRING)) {
    fail_expected(vm, "a string", v);
    return false;
  }
  if (is_wide(v) ? std::ranges::all_of(wide_chars(v), fits)
                 : as_text(narrow_chars(v)).find('\0') == std::string_view::npos) {
    return true;
  }
  fail_expected(vm, "a string of characters with codes from 1 to " + std::to_string(most), v);
  return false;
}

void* jird_to_c_string(Value v, jird_c_encoding encoding) {
  if (v == JIRD_FALSE) return nullptr;
  const size_t size = most_bytes(v, encoding);
  char* text = allocate_for_c(size);
  write_string(v, encoding, text, size);
  return text;
}

Value jird_from_c_string(Vm* vm, const void* text, jird_c_encoding encoding) {
  if (text == nullptr) return JIRD_FALSE;
  if (encoding == JIRD_LATIN_1) return make_narrow_string(vm, static_cast<const char*>(text));
  if (encoding == JIRD_UTF_8) return make_string(vm, static_cast<const char*>(text));
  if (encoding == JIRD_UCS_4) return read_units(vm, static_cast<const uint32_t*>(text));
  return read_units(vm, static_cast<const uint16_t*>(text));
}

bool jird_check_strings(Vm* vm, Value v, jird_c_encoding encoding) {
  if (!ListWalk(v).finish()) {
    fail_expected(vm, "a list of strings", v);
    return false;
  }
  for (; v != JIRD_NULL; v = JIRD_CDR(v)) {
    if (!jird_check_string(vm, JIRD_CAR(v), encoding)) return false;
  }
  return true;
}

void* jird_to_c_strings(Value v, jird_c_encoding encoding) {
  size_t count = 0;
  size_t text_size = 0;
  for (Value rest = v; rest != JIRD_NULL; rest = JIRD_CDR(rest), ++count) {
    text_size += most_bytes(JIRD_CAR(rest), encoding);
  }
  const size_t table_size = (count + 1) * sizeof(char*);
  char* block = allocate_for_c(table_size + text_size);
  auto** entry = reinterpret_cast<char**>(block);
  for (char* text = block + table_size; v != JIRD_NULL; v = JIRD_CDR(v)) {
    const size_t size = most_bytes(JIRD_CAR(v), encoding);
    write_string(JIRD_CAR(v), encoding, text, size);
    *entry++ = text;
    text += size;
  }
  *entry = nullptr;
  return block;
}

Value jird_from_c_strings(Vm* vm, const void* list, jird_c_encoding encoding) {
  if (list == nullptr) return JIRD_FALSE;
  std::vector<Value> strings;
  for (const auto* entry = static_cast<const void* const*>(list); *entry != nullptr; ++entry) {
    strings.push_back(jird_from_c_string(vm, *entry, encoding));
  }
  return make_list(vm, strings);
}
