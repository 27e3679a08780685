// Buffers, and the primitives that make, test and close ports.
#include "runtime/io/port_view.h"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr size_t kFirstMemoryBufferBytes = 56;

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

PortView make_memory_input(Vm* vm, jird_port_mode mode, size_t size) {
  const PortView port = PortView::make(vm, mode, size, kNoDescriptor, PortView::kAtEnd);
  port.set_limit(size);
  return port;
}

Value make_standard_port(Vm* vm, int descriptor) {
  constexpr std::array kNames{"stdin", "stdout", "stderr"};
  int flags = PortView::kStandard | PortView::kTextAndBytes;
  if (descriptor == STDOUT_FILENO && isatty(descriptor) != 0) flags |= PortView::kLineBuffered;
  if (descriptor == STDERR_FILENO) flags |= PortView::kUnbuffered;
  const jird_port_mode mode = descriptor == STDIN_FILENO ? JIRD_TEXT_INPUT : JIRD_TEXT_OUTPUT;
  return PortView::make(vm, mode, kFirstFileBufferBytes, descriptor, flags,
                        make_string(vm, kNames[descriptor]))
      .value();
}

Value close_side(Vm* vm, PortView port) {
  if (port.has(PortView::kClosed)) return JIRD_VOID;
  int error = 0;
  wake_pipe_readers(vm, port);
  if (!port.is_in_memory()) {
    if (port.is_output()) error = write_pending(port);
    if (port.has(PortView::kSocket)) shutdown(port.descriptor(), SHUT_WR);
    if (const auto& threads = state_of(vm).scheduler) threads->forget_descriptor(port.descriptor());
    state_of(vm).open_files.remove(port.value());
    // An interrupted close has still given up the descriptor.
    if (!port.has(PortView::kStandard) && close(port.descriptor()) != 0 && errno != EINTR &&
        error == 0) {
      error = errno;
    }
  }
  port.set(PortView::kClosed);
  port.set_limit(0);
  if (!port.is_in_memory() || !port.is_output()) port.field(JIRD_PORT_BUFFER) = JIRD_FALSE;
  if (error == 0) return JIRD_VOID;
  return fail_with_errno(vm, port.is_output() ? "write" : "close", error,
                         port.field(JIRD_PORT_NAME));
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
  if (has(kLineBuffered | kUnbuffered | kClosed)) {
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
  const size_t continuations = count_bytes(line, [](char c) { return (c & 0xC0) == 0x80; });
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

using namespace jird;

Value jird_input_port_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && !PortView(v).is_output());
}
Value jird_output_port_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && PortView(v).output_side().is_output());
}
Value jird_textual_port_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && PortView(v).carries_text());
}
// In R7RS the standard ports are textual.
Value jird_binary_port_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && PortView(v).carries_bytes() &&
                      !PortView(v).has(PortView::kStandard));
}

Value jird_input_port_open_p(Vm* vm, Value port) {
  return jird_boolean(!PortView(port).is_output() && !PortView(port).has(PortView::kClosed));
}

Value jird_output_port_open_p(Vm* vm, Value port) {
  const PortView side = PortView(port).output_side();
  return jird_boolean(side.is_output() && !side.has(PortView::kClosed));
}

Value jird_close_port(Vm* vm, Value port) {
  const Value outcome = close_side(vm, PortView(port).output_side());
  return close_side(vm, PortView(port)) == JIRD_FAILED ? JIRD_FAILED : outcome;
}

Value jird_close_input_port(Vm* vm, Value port) {
  if (PortView(port).is_output()) return fail_expected(vm, "an input port", port);
  return close_side(vm, PortView(port));
}

Value jird_close_output_port(Vm* vm, Value port) {
  const PortView side = PortView(port).output_side();
  return side.is_output() ? close_side(vm, side) : fail_expected(vm, "an output port", port);
}

// In C, so that `(display x)` compiles to straight calls, with no loop and no return point.
Value jird_current_port(Vm* vm, Value key) {
  for (Value rest = vm->roots[JIRD_ROOT_PARAMETERS]; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    if (JIRD_CAR(JIRD_CAR(rest)) == key) return JIRD_CDR(JIRD_CAR(rest));
  }
  const int descriptor = static_cast<int>(jird_fixnum_value(key));
  Value& port = vm->roots[JIRD_ROOT_STDIN + descriptor];
  if (port == JIRD_FALSE) port = make_standard_port(vm, descriptor);
  return port;
}

Value jird_open_input_string(Vm* vm, Value string) {
  const size_t length = string_size(string);
  if (const auto plain = ascii_text(string)) {
    const PortView port = make_memory_input(vm, JIRD_TEXT_INPUT, length);
    move_bytes(port.bytes(), plain->data(), length);
    return port.value();
  }
  const PortView port = make_memory_input(vm, JIRD_TEXT_INPUT, string_utf8_size(string, 0, length));
  encode_string(string, 0, length, port.bytes());
  return port.value();
}

Value jird_open_input_bytevector(Vm* vm, Value bytes) {
  const PortView port = make_memory_input(vm, JIRD_BINARY_INPUT, jird_length_of(bytes));
  std::memcpy(port.bytes(), jird_bytes(bytes), jird_length_of(bytes));
  return port.value();
}

Value jird_open_output_string(Vm* vm) {
  return PortView::make(vm, JIRD_TEXT_OUTPUT, kFirstMemoryBufferBytes, kNoDescriptor, 0).value();
}

Value jird_open_output_bytevector(Vm* vm) {
  return PortView::make(vm, JIRD_BINARY_OUTPUT, kFirstMemoryBufferBytes, kNoDescriptor, 0).value();
}

Value jird_get_output_string(Vm* vm, Value object) {
  const PortView port = PortView(object).output_side();
  if (port.mode() != JIRD_TEXT_OUTPUT || !port.is_in_memory()) {
    return fail_expected(vm, "a port from open-output-string", object);
  }
  return make_string(vm, port.unsent());
}

Value jird_get_output_bytevector(Vm* vm, Value object) {
  const PortView port = PortView(object).output_side();
  if (port.mode() != JIRD_BINARY_OUTPUT || !port.is_in_memory()) {
    return fail_expected(vm, "a port from open-output-bytevector", object);
  }
  return copy_to_bytevector(vm, port.unsent());
}
