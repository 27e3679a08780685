// The primitives of :std/format. Scheme has made strings of the arguments of ~r and ~?.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "runtime/data/list.h"
#include "runtime/formats/format_plan.h"
#include "runtime/formats/text_buffer.h"
#include "runtime/io/printer.h"
#include "runtime/numbers/tower.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/formats.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

bool refuse(Vm* vm, char letter, std::string_view wanted, Value got) {
  fail(vm, std::string("~") + letter + " takes " + std::string(wanted) + ", but got", {got},
       ErrorKind::Contract);
  return false;
}

bool add_datum(Vm* vm, TextBuffer& out, Value v, PrintStyle style, Value numbering) {
  if (style == PrintStyle::Display && jird_is_kind(v, JIRD_STRING)) {
    out.add_string(v);
  } else if (jird_is_fixnum(v)) {
    add_number(out, v);
  } else {
    std::string text;
    if (print_value(vm, text, v, style, longest_text(vm), gerbil_notation(numbering)) ==
        PrintOutcome::TooLong) {
      fail_out_of_memory(vm);
      return false;
    }
    out.add(text);
  }
  return true;
}

void add_padded_hex(TextBuffer& out, uint32_t n, size_t width) {
  const size_t start = out.size();
  add_number(out, jird_fixnum(n), 16);
  out.insert(start, width - (out.size() - start), '0');
}

// Never with an exponent, and always with a point. A large integer keeps all its digits.
void add_fixed(Vm* vm, TextBuffer& out, Value real, uint32_t digits) {
  const bool is_shortest = digits == Directive::kNoDigits;
  if (is_exact_integer(real)) {
    add_number(out, real);
    out.add('.');
    out.insert(out.size(), is_shortest ? 1 : digits, '0');
    return;
  }
  const double x = to_double(vm, real);
  if (!std::isfinite(x)) {
    add_number(out, jird_flonum(vm, x));
    return;
  }
  constexpr size_t kLongestDouble = 400;
  const size_t room = kLongestDouble + (is_shortest ? 0 : digits);
  const size_t start = out.size();
  char* first = out.extend(room);
  const auto fixed = std::chars_format::fixed;
  char* end = is_shortest
                  ? std::to_chars(first, first + room, x, fixed).ptr
                  : std::to_chars(first, first + room, x, fixed, static_cast<int>(digits)).ptr;
  out.truncate(start + (end - first));
  if (std::find(first, end, '.') == end) out.add(is_shortest ? ".0" : ".");
}

bool add_in_radix(Vm* vm, TextBuffer& out, char letter, Value v, int radix) {
  if (!is_number(v)) return refuse(vm, letter, "a number", v);
  add_number(out, v, radix);
  return true;
}

bool add_argument(Vm* vm, TextBuffer& out, const Directive& directive, Value v, Value numbering) {
  switch (const char letter = directive.letter) {
    case 's':
      return add_datum(vm, out, v, PrintStyle::Write, numbering);
    case 'y':
      if (!add_datum(vm, out, v, PrintStyle::Pretty, numbering)) return false;
      out.add('\n');
      return true;
    case 'c':
      if (!jird_is_char(v)) return refuse(vm, letter, "a character", v);
      encode_utf8(jird_char_code(v), out.extend(utf8_size(jird_char_code(v))));
      return true;
    case 'u':
      if (!jird_is_char(v)) return refuse(vm, letter, "a character", v);
      add_padded_hex(out, jird_char_code(v), jird_char_code(v) > 0xFFFF ? 8 : 4);
      return true;
    case 'b':
      return add_in_radix(vm, out, letter, v, 2);
    case 'o':
      return add_in_radix(vm, out, letter, v, 8);
    case 'd':
      return add_in_radix(vm, out, letter, v, 10);
    case 'x':
      if (!jird_is_kind(v, JIRD_BYTEVECTOR)) return add_in_radix(vm, out, letter, v, 16);
      for (const uint8_t byte : bytevector_bytes(v)) add_padded_hex(out, byte, 2);
      return true;
    case 'f':
      if (jird_is_kind(v, JIRD_STRING))
        return add_datum(vm, out, v, PrintStyle::Display, numbering);
      if (!is_real(v)) return refuse(vm, letter, "a real number or a string", v);
      add_fixed(vm, out, v, directive.digits);
      return true;
    default:
      return add_datum(vm, out, v, PrintStyle::Display, numbering);
  }
}

void pad_left(TextBuffer& out, size_t start, size_t width) {
  const size_t length = count_chars(out.text().substr(start));
  if (length < width) out.insert(start, width - length, ' ');
}

}  // namespace

Value jird_format_plan(Vm* vm, Value string) {
  const FormatPlan plan = plan_format(vm, string);
  if (plan.problem.empty()) return plan.pieces;
  return fail(vm, "the format string " + plan.problem + ":", {string}, ErrorKind::User);
}

Value jird_fill_format(Vm* vm, Value pieces, Value arguments, Value numbering) {
  TextBuffer out;
  for (; pieces != JIRD_NULL; pieces = JIRD_CDR(pieces)) {
    if (!jird_is_fixnum(JIRD_CAR(pieces))) {
      out.add_string(JIRD_CAR(pieces));
      continue;
    }
    const Directive directive = Directive::unpack(JIRD_CAR(pieces));
    if (directive.letter == '!') continue;
    if (!jird_is_pair(arguments)) {
      return fail(vm, std::string("no argument is left for ~") + directive.letter, {},
                  ErrorKind::User);
    }
    const size_t start = out.size();
    if (!add_argument(vm, out, directive, JIRD_CAR(arguments), numbering)) return JIRD_FAILED;
    if (directive.width > 0) pad_left(out, start, directive.width);
    if (!out.check_fits(vm)) return JIRD_FAILED;
    arguments = JIRD_CDR(arguments);
  }
  if (arguments != JIRD_NULL) {
    return fail(vm, "the format string has no directives for", {arguments}, ErrorKind::User);
  }
  return make_string(vm, out.text());
}
