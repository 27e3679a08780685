#include "runtime/io/port_view.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "runtime/state.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

template <typename Test>
size_t count_bytes(std::string_view text, Test test) {
  // A count that fits in a byte lets the loop work on whole vectors.
  constexpr size_t kBlock = 128;
  size_t count = 0;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    uint8_t in_block = 0;
    for (size_t i = 0; i < kBlock; ++i) in_block += test(text[i]) ? 1 : 0;
    count += in_block;
  }
  return count + std::ranges::count_if(text, test);
}

}  // namespace

PortView PortView::make(Vm* vm, jird_port_mode mode, size_t capacity, int descriptor, int flags,
                        Value name) {
  Value* words = allocate_inline(vm, 1 + kFieldCount);
  words[0] = JIRD_HEADER(JIRD_PORT, kFieldCount);
  std::fill_n(words + 1, kFieldCount, jird_fixnum(0));
  const PortView port(reinterpret_cast<Value>(words) + JIRD_TAG_OBJECT);
  port.field(JIRD_PORT_BUFFER) = allocate_bytes_inline(vm, JIRD_BYTEVECTOR, capacity);
  port.field(JIRD_PORT_MODE) = jird_fixnum(mode);
  port.field(JIRD_PORT_FLAGS) = jird_fixnum(flags);
  port.field(JIRD_PORT_DESCRIPTOR) = jird_fixnum(descriptor);
  port.field(JIRD_PORT_NAME) = name;
  // A file that is opened for bytes too is read as it is.
  port.set(kAtStart, mode == JIRD_TEXT_INPUT && !port.is_in_memory() &&
                         (port.has(kStandard) || !port.carries_bytes()));
  if (port.is_output()) port.reset_output_limit();
  if (!port.is_in_memory()) state_of(vm).open_files.add(vm, port.value());
  return port;
}

Value PortView::fail_not_open_for(Vm* vm, jird_port_mode wanted) const {
  constexpr std::array kDescriptions{"a textual input port", "a binary input port",
                                     "a textual output port", "a binary output port"};
  if (!serves(wanted)) return fail_expected(vm, kDescriptions[wanted], port_);
  return fail(vm, "the port is closed:", {port_});
}

void PortView::reset_output_limit() const {
  if (has(kLineBuffered | kUnbuffered | kLatin1 | kClosed)) {
    set_limit(0);
  } else {
    set_limit(is_in_memory() ? capacity() : std::min(capacity(), kTransferBytes));
  }
}

bool PortView::replace_buffer(Vm* vm, size_t capacity, std::string_view kept) const {
  if (!has_room(vm, capacity, 1)) return false;
  const Value buffer = allocate_bytes(vm, JIRD_BYTEVECTOR, capacity);
  std::ranges::copy(kept, reinterpret_cast<char*>(jird_bytes(buffer)));
  std::atomic_signal_fence(std::memory_order_release);  // a signal may flush the port
  jird_store(vm, &field(JIRD_PORT_BUFFER), buffer);
  if (is_output()) reset_output_limit();
  return true;
}

size_t PortView::line_at(size_t offset) const {
  const size_t counted_to = to_size(field(JIRD_PORT_LINES_COUNTED_TO));
  const auto [first, last] = std::minmax(offset, counted_to);
  const size_t between =
      count_bytes({bytes() + first, last - first}, [](char c) { return c == '\n'; });
  const size_t known = to_size(field(JIRD_PORT_LINES));
  const size_t lines = offset < counted_to ? known - between : known + between;
  field(JIRD_PORT_LINES) = from_size(lines);
  field(JIRD_PORT_LINES_COUNTED_TO) = from_size(offset);
  return lines + 1;
}

size_t PortView::column() const {
  const std::string_view before(bytes(), position());
  const auto* newline = static_cast<const char*>(memrchr(before.data(), '\n', before.size()));
  const std::string_view line = newline == nullptr ? before : before.substr(newline + 1 - bytes());
  const size_t continuations = count_bytes(line, [](char c) { return is_continuation_byte(c); });
  return 1 + line.size() - continuations +
         (newline == nullptr ? to_size(field(JIRD_PORT_COLUMN)) : 0);
}

void PortView::restart() const {
  if (carries_text()) {
    line_at(position());
    field(JIRD_PORT_COLUMN) = from_size(column() - 1);
  }
  field(JIRD_PORT_LINES_COUNTED_TO) = jird_fixnum(0);
  field(kDropped) = from_size(offset());
  field(kSent) = jird_fixnum(0);
  set(kStalled, false);
  set_position(0);
}

// The rest moves to the front only once it is the smaller part, so that sending takes linear time.
void PortView::mark_sent(size_t count) const {
  const std::string_view rest = unsent().substr(count);
  field(kSent) = from_size(position() - rest.size());
  if (rest.size() > position() / 2) return;
  set_position(position() - rest.size());
  restart();
  std::memmove(bytes(), rest.data(), rest.size());
  set_position(rest.size());
}

void wake_pipe_readers(Vm* vm, PortView port) {
  if (port.has(PortView::kPiped)) state_of(vm).scheduler->wake_all(port.field(PortView::kReaders));
}

char* PortView::extend(Vm* vm, size_t count) const {
  const size_t start = position();
  if (start + count > capacity() &&
      !replace_buffer(vm, std::max(2 * capacity(), start + count), pending())) {
    return nullptr;
  }
  advance(count);
  return bytes() + start;
}

Value copy_to_bytevector(Vm* vm, std::string_view bytes) {
  const Value copy = allocate_bytes(vm, JIRD_BYTEVECTOR, bytes.size());
  std::memcpy(jird_bytes(copy), bytes.data(), bytes.size());
  return copy;
}

}  // namespace jird
