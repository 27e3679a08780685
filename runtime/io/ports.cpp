// The primitives that make, test and close ports.
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

constexpr size_t kFirstMemoryBufferBytes = 56;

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

Value jird_port_name(Vm* vm, Value port) { return PortView(port).field(JIRD_PORT_NAME); }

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
