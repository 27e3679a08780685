// The inner loops of buffered input and output.
#include <algorithm>
#include <cstring>
#include <optional>
#include <string>

#include "runtime/io/port_view.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

std::optional<std::string_view> text_in(Vm* vm, Value bytes, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_length_of(bytes));
  if (!range) return std::nullopt;
  return as_text(range->of(bytevector_bytes(bytes)));
}

}  // namespace

Value jird_find_byte(Vm* vm, Value bytes, Value start, Value end, Value byte) {
  const auto text = text_in(vm, bytes, start, end);
  if (!text) return JIRD_FAILED;
  const size_t offset = text->find(static_cast<char>(to_size(byte)));
  return offset == std::string_view::npos ? JIRD_FALSE : from_size(to_size(start) + offset);
}

Value jird_utf8_boundary(Vm* vm, Value bytes, Value start, Value end, Value most) {
  const auto text = text_in(vm, bytes, start, end);
  if (!text) return JIRD_FAILED;
  size_t size = ascii_prefix_size(text->substr(0, to_size(most)));
  for (size_t count = size; count < to_size(most) && size < text->size(); ++count) {
    const DecodedChar next = decode_utf8(text->substr(size));
    if (next.status == Utf8Status::Truncated) break;
    size += next.size;
  }
  return from_size(to_size(start) + size);
}

Value jird_utf8_first(Vm* vm, Value bytes, Value start, Value end) {
  const auto text = text_in(vm, bytes, start, end);
  if (!text) return JIRD_FAILED;
  return jird_char(text->empty() ? kReplacementChar : decode_utf8(*text).code);
}

Value jird_utf8_decode(Vm* vm, Value bytes, Value start, Value end) {
  const auto text = text_in(vm, bytes, start, end);
  return text && check_room(vm, text->size(), 1) ? make_string(vm, *text) : JIRD_FAILED;
}

Value jird_utf8_encode(Vm* vm, Value string, Value start, Value end, Value bytes, Value at) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range) return JIRD_FAILED;
  const size_t size = string_utf8_size(string, range->start, range->end);
  if (!check_target(vm, at, size, jird_length_of(bytes))) return JIRD_FAILED;
  encode_string(string, range->start, range->end,
                reinterpret_cast<char*>(jird_bytes(bytes)) + to_size(at));
  return from_size(to_size(at) + size);
}

Value jird_unread_bytes(Vm* vm, Value object, Value bytes) {
  const PortView port(object);
  if (port.is_output() || port.has(PortView::kClosed)) return JIRD_VOID;
  const std::string_view text = as_text(bytevector_bytes(bytes));
  if (std::string_view(port.bytes(), port.position()).ends_with(text)) {
    port.set_position(port.position() - text.size());
    return JIRD_VOID;
  }
  const std::string input = std::string(text).append(port.unread());
  const size_t capacity = std::max(port.capacity(), input.size());
  if (!check_room(vm, capacity, 1)) return JIRD_FAILED;
  port.restart();
  port.replace_buffer(vm, capacity, input);
  port.set_limit(input.size());
  return JIRD_VOID;
}
