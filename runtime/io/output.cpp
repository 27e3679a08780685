// The primitives that add to a port's buffer.
#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <string>

#include "runtime/io/port_view.h"
#include "runtime/io/printer.h"
#include "runtime/io/text_conversion.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// Has `produce` write `size` bytes, and returns whether the port should now be drained.
template <typename Produce>
[[gnu::noinline]] Value put_slowly(Vm* vm, PortView port, jird_port_mode mode, size_t size,
                                   Produce produce) {
  port = port.output_side();
  if (!port.is_open_for(mode)) return port.fail_not_open_for(vm, mode);
  char* out = port.extend(vm, size);
  if (out == nullptr) return fail_out_of_memory(vm);
  produce(out);
  if (!check_encodable(vm, port, {out, size})) {
    port.set_position(port.position() - size);
    return JIRD_FAILED;
  }
  if (port.is_in_memory()) return jird_boolean(port.has(PortView::kPiped));
  return jird_boolean(
      port.position() >= kTransferBytes || port.has(PortView::kUnbuffered) ||
      (port.has(PortView::kLineBuffered) && std::find(out, out + size, '\n') != out + size));
}

template <typename Produce>
[[gnu::always_inline]] inline Value put(Vm* vm, PortView port, jird_port_mode mode, size_t size,
                                        Produce produce) {
  const size_t start = port.position();
  if (start + size >= to_size(jird_port_limits(port.value())[mode])) {
    return put_slowly(vm, port, mode, size, produce);
  }
  port.advance(size);
  produce(port.bytes() + start);
  return JIRD_FALSE;
}

Value put_bytes(Vm* vm, PortView port, jird_port_mode mode, std::string_view bytes) {
  return put(vm, port, mode, bytes.size(),
             [=](char* out) { move_bytes(out, bytes.data(), bytes.size()); });
}

Value put_string(Vm* vm, PortView port, Value string, size_t start, size_t end) {
  if (const auto plain = end - start == string_size(string) ? ascii_text(string) : std::nullopt) {
    return put_bytes(vm, port, JIRD_TEXT_OUTPUT, *plain);
  }
  return put(vm, port, JIRD_TEXT_OUTPUT, string_utf8_size(string, start, end),
             [&](char* out) { encode_string(string, start, end, out); });
}

[[gnu::noinline]] Value put_printed(Vm* vm, PortView port, Value v, PrintStyle style,
                                    const Notation& notation) {
  std::string text;
  const PrintOutcome outcome = print_value(vm, text, v, style, longest_text(vm), notation);
  if (outcome == PrintOutcome::TooLong) return fail_out_of_memory(vm);
  if (outcome == PrintOutcome::Circular) return fail_expected(vm, "data without a cycle", v);
  return put_bytes(vm, port, JIRD_TEXT_OUTPUT, text);
}

Value put_datum(Vm* vm, PortView port, Value v, Value style_number, const Notation& notation) {
  const auto style = static_cast<PrintStyle>(jird_fixnum_value(style_number));
  if (style == PrintStyle::Display) {
    if (jird_is_char(v)) return jird_write_char(vm, v, port.value());
    if (jird_is_kind(v, JIRD_SYMBOL)) v = symbol_name(v);
    if (jird_is_kind(v, JIRD_STRING)) return put_string(vm, port, v, 0, string_size(v));
  }
  if (!jird_is_fixnum(v) || style == PrintStyle::Pretty) {
    return put_printed(vm, port, v, style, notation);
  }
  std::array<char, std::numeric_limits<int64_t>::digits10 + 2> digits;
  const char* end = std::to_chars(digits.begin(), digits.end(), jird_fixnum_value(v)).ptr;
  return put_bytes(vm, port, JIRD_TEXT_OUTPUT, {digits.data(), end});
}

}  // namespace

Value jird_write_char(Vm* vm, Value c, Value port) {
  const uint32_t code = jird_char_code(c);
  return put(vm, PortView(port), JIRD_TEXT_OUTPUT, utf8_size(code),
             [&](char* out) { encode_utf8(code, out); });
}

Value jird_write_newline(Vm* vm, Value port) { return jird_write_char(vm, jird_char('\n'), port); }

Value jird_write_u8(Vm* vm, Value byte, Value port) {
  const char c = static_cast<char>(jird_fixnum_value(byte));
  return put_bytes(vm, PortView(port), JIRD_BINARY_OUTPUT, {&c, 1});
}

Value jird_write_string(Vm* vm, Value string, Value port, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range) return JIRD_FAILED;
  return put_string(vm, PortView(port), string, range->start, range->end);
}

Value jird_write_bytevector(Vm* vm, Value bytes, Value port, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_length_of(bytes));
  if (!range) return JIRD_FAILED;
  return put_bytes(vm, PortView(port), JIRD_BINARY_OUTPUT,
                   as_text(range->of(bytevector_bytes(bytes))));
}

Value jird_print_datum(Vm* vm, Value v, Value port, Value style) {
  return put_datum(vm, PortView(port), v, style, {});
}

// As in Gerbil, the standard streams show brackets and the like as the lists that they stand for.
Value jird_print_gerbil_datum(Vm* vm, Value v, Value port, Value style, Value numbering) {
  const bool is_standard =
      port == vm->roots[JIRD_ROOT_STDOUT] || port == vm->roots[JIRD_ROOT_STDERR];
  return put_datum(vm, PortView(port), v, style, gerbil_notation(numbering, !is_standard));
}

Value jird_object_to_string(Vm* vm, Value v, Value width, Value numbering) {
  const size_t most = to_size(width);
  const size_t limit = std::min(kMaxUtf8Bytes * most, longest_text(vm));
  std::string text;
  const PrintOutcome outcome =
      print_value(vm, text, v, PrintStyle::Write, limit, gerbil_notation(numbering));
  if (outcome == PrintOutcome::TooLong && limit == longest_text(vm)) return fail_out_of_memory(vm);
  const Value whole = make_string(vm, text);
  if (string_size(whole) <= most) return whole;
  const size_t dots = std::min<size_t>(most, 3);
  text.resize(string_utf8_size(whole, 0, most - dots));
  return make_string(vm, text.append(dots, '.'));
}
