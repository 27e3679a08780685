// The primitives that take characters and bytes from a port's buffer.
#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// What a primitive returns when the port must be filled, and there is no progress to keep.
constexpr Value kNeedsInput = JIRD_FALSE;

Value next_char(Vm* vm, PortView port, bool consume) {
  if (!port.is_open_for(JIRD_TEXT_INPUT)) return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  const bool at_end = port.has(PortView::kAtEnd);
  if (port.unread().empty()) {
    if (!at_end) return kNeedsInput;
    return consume ? port.take_end() : JIRD_EOF;
  }
  const DecodedChar c = decode_utf8(port.unread());
  if (c.status == Utf8Status::Truncated && !at_end) return kNeedsInput;
  if (consume) port.advance(c.size);
  return jird_char(c.code);
}

// The offset of the first LF or CR, or the size. It looks a block at a time, or a text with only
// one of them would be searched to its end for the other, on every line.
size_t find_line_end(std::string_view text, size_t from) {
  constexpr size_t kBlock = 256;
  for (; from < text.size(); from += kBlock) {
    const std::string_view block = text.substr(from, kBlock);
    const size_t feed = block.find('\n');
    const size_t found = std::min(feed, block.substr(0, feed).find('\r'));
    if (found != std::string_view::npos) return from + found;
  }
  return text.size();
}

Value take_string(Vm* vm, PortView port, size_t size, size_t skipped = 0) {
  const Value string = make_string(vm, port.unread().substr(0, size));
  port.advance(size + skipped);
  return string;
}

// Bytes are read as they are, so a byte order mark is not skipped for them.
bool start_on_bytes(PortView port) {
  if (port.limit() == 0) port.set(PortView::kAtStart, false);
  return port.is_open_for(JIRD_BINARY_INPUT);
}

// Gives `use` up to `wanted` bytes: at least `needed` of them, but at the end of the input.
template <typename Use>
Value take_bytes(Vm* vm, PortView port, size_t needed, size_t wanted, Use use) {
  if (!start_on_bytes(port)) return port.fail_not_open_for(vm, JIRD_BINARY_INPUT);
  const std::string_view bytes = port.unread().substr(0, wanted);
  if (bytes.size() < std::min(needed, wanted)) {
    if (!port.has(PortView::kAtEnd)) return kNeedsInput;
    if (bytes.empty()) return port.take_end();
  }
  port.advance(bytes.size());
  return use(bytes);
}

Value first_byte(std::string_view bytes) { return jird_fixnum(static_cast<uint8_t>(bytes[0])); }

}  // namespace

Value jird_read_char(Vm* vm, Value port) { return next_char(vm, PortView(port), true); }
Value jird_peek_char(Vm* vm, Value port) { return next_char(vm, PortView(port), false); }

Value jird_read_u8(Vm* vm, Value port) { return take_bytes(vm, PortView(port), 1, 1, first_byte); }

Value jird_peek_u8(Vm* vm, Value object) {
  const PortView port(object);
  if (!start_on_bytes(port)) return port.fail_not_open_for(vm, JIRD_BINARY_INPUT);
  if (!port.unread().empty()) return first_byte(port.unread());
  return port.has(PortView::kAtEnd) ? JIRD_EOF : kNeedsInput;
}

Value jird_read_line(Vm* vm, Value object, Value searched) {
  const PortView port(object);
  if (!port.is_open_for(JIRD_TEXT_INPUT)) return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  const std::string_view text = port.unread();
  const size_t end = find_line_end(text, to_size(port.resume(searched, 0)));
  const std::string_view ending = text.substr(end, 2);
  if (!port.has(PortView::kAtEnd) && (ending.empty() || ending == "\r"))
    return port.suspend(vm, from_size(end));
  if (text.empty()) return port.take_end();
  return take_string(vm, port, end, ending == "\r\n" ? 2 : std::min<size_t>(ending.size(), 1));
}

Value jird_read_until(Vm* vm, Value object, Value separator, Value keeps, Value searched) {
  const PortView port(object);
  if (!port.is_open_for(JIRD_TEXT_INPUT)) return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  const std::string_view text = port.unread();
  if (separator != JIRD_FALSE) {
    std::array<char, kMaxUtf8Bytes> bytes{};
    const std::string_view ending(bytes.data(),
                                  encode_utf8(jird_char_code(separator), bytes.data()));
    const size_t from = to_size(port.resume(searched, 0));
    if (const size_t end = text.find(ending, from); end != std::string_view::npos) {
      const size_t kept = keeps != JIRD_FALSE ? ending.size() : 0;
      return take_string(vm, port, end + kept, ending.size() - kept);
    }
  }
  // The text may end in a part of the separator.
  if (!port.has(PortView::kAtEnd))
    return port.suspend(vm, from_size(text.size() - std::min(text.size(), kMaxUtf8Bytes)));
  return text.empty() ? port.take_end() : take_string(vm, port, text.size());
}

// The progress is (bytes . characters).
Value jird_read_string(Vm* vm, Value object, Value count, Value progress) {
  const PortView port(object);
  if (!port.is_open_for(JIRD_TEXT_INPUT)) return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  const std::string_view text = port.unread();
  const bool at_end = port.has(PortView::kAtEnd);
  const size_t wanted = to_size(count);
  progress = port.resume(progress, JIRD_FALSE);
  size_t bytes = jird_is_pair(progress) ? to_size(JIRD_CAR(progress)) : 0;
  size_t chars = jird_is_pair(progress) ? to_size(JIRD_CDR(progress)) : 0;
  while (chars < wanted && bytes < text.size()) {
    if (const size_t ascii = ascii_prefix_size(text.substr(bytes, wanted - chars)); ascii != 0) {
      bytes += ascii;
      chars += ascii;
      continue;
    }
    const DecodedChar c = decode_utf8(text.substr(bytes));
    if (c.status == Utf8Status::Truncated && !at_end) break;
    bytes += c.size;
    ++chars;
  }
  if (chars < wanted) {
    if (!at_end) return port.suspend(vm, make_pair(vm, from_size(bytes), from_size(chars)));
    if (chars == 0) return port.take_end();
  }
  return take_string(vm, port, bytes);
}

Value jird_read_bytevector(Vm* vm, Value port, Value count) {
  return take_bytes(vm, PortView(port), to_size(count), to_size(count),
                    [&](std::string_view bytes) { return copy_to_bytevector(vm, bytes); });
}

Value jird_read_bytes_into(Vm* vm, Value port, Value target, Value start, Value end) {
  return jird_read_some_bytes(vm, port, target, start, end, end);
}

Value jird_read_some_bytes(Vm* vm, Value port, Value target, Value start, Value end, Value needed) {
  const auto range = check_range(vm, start, end, jird_length_of(target));
  if (!range) return JIRD_FAILED;
  return take_bytes(vm, PortView(port), to_size(needed), range->size(),
                    [&](std::string_view bytes) {
                      std::memcpy(jird_bytes(target) + range->start, bytes.data(), bytes.size());
                      return from_size(bytes.size());
                    });
}
