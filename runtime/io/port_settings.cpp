// What Gerbil can ask of a port, and change in it, beyond reading and writing.
#include <unistd.h>

#include <array>
#include <cerrno>

#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

Value jird_carries_bytes_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && PortView(v).carries_bytes());
}
Value jird_device_port_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && !PortView(v).is_in_memory());
}

Value jird_terminal_p(Vm* vm, Value v) {
  return jird_boolean(is_port(v) && !PortView(v).has(PortView::kClosed) &&
                      isatty(PortView(v).descriptor()) != 0);
}

Value jird_output_side(Vm* vm, Value port) { return PortView(port).output_side().value(); }

Value jird_set_output_side(Vm* vm, Value input, Value output) {
  jird_store(vm, &PortView(input).field(JIRD_PORT_OUTPUT_SIDE), output);
  return input;
}

Value jird_port_attachment(Vm* vm, Value port) {
  return PortView(port).field(PortView::kAttachment);
}

Value jird_attach_to_port(Vm* vm, Value port, Value attachment) {
  jird_store(vm, &PortView(port).field(PortView::kAttachment), attachment);
  return port;
}

Value jird_port_timeout(Vm* vm, Value port) { return PortView(port).field(PortView::kTimeout); }

Value jird_port_buffered(Vm* vm, Value object, Value counts_chars) {
  const PortView port(object);
  if (port.has(PortView::kClosed)) return jird_fixnum(0);
  return from_size(counts_chars == JIRD_FALSE ? port.unread().size() : count_chars(port.unread()));
}

Value jird_carry_text(Vm* vm, Value object) {
  const PortView port(object);
  port.set(PortView::kTextAndBytes);
  port.set_limit(port.limit());
  return object;
}

Value jird_set_buffering(Vm* vm, Value object, Value buffering) {
  const PortView port(object);
  if (!port.is_output() || port.is_in_memory()) return JIRD_VOID;
  port.set(PortView::kUnbuffered, buffering == JIRD_FALSE);
  port.set(PortView::kLineBuffered, buffering != JIRD_FALSE && buffering != JIRD_TRUE);
  port.reset_output_limit();
  return JIRD_VOID;
}

Value jird_convert_text(Vm* vm, Value object, Value is_latin1) {
  const PortView port(object);
  if (port.has(PortView::kClosed)) return port.fail_not_open_for(vm, port.mode());
  if (port.is_in_memory() || (!port.is_output() && port.limit() != 0)) {
    return fail(vm, "only a file that has not been read can change its encoding:", {object});
  }
  if (port.is_output() && jird_drain_port(vm, object) == JIRD_FAILED) return JIRD_FAILED;
  port.set_limit(0);
  port.field(JIRD_PORT_MODE) = jird_fixnum(port.is_output() ? JIRD_TEXT_OUTPUT : JIRD_TEXT_INPUT);
  port.set(PortView::kTextAndBytes, false);
  port.set(PortView::kAtStart, false);
  port.set(is_latin1 != JIRD_FALSE ? PortView::kLatin1 : PortView::kCrLf);
  if (port.is_output()) port.reset_output_limit();
  return JIRD_VOID;
}

Value jird_clear_output(Vm* vm, Value port) {
  PortView(port).output_side().restart();
  return JIRD_VOID;
}

Value jird_port_line(Vm* vm, Value object) {
  const PortView port(object);
  if (port.has(PortView::kClosed)) return port.fail_not_open_for(vm, port.mode());
  return from_size(port.line_at(port.position()));
}

Value jird_port_column(Vm* vm, Value object) {
  const PortView port(object);
  if (port.has(PortView::kClosed)) return port.fail_not_open_for(vm, port.mode());
  return from_size(port.column());
}

Value jird_seek_port(Vm* vm, Value object, Value distance, Value from) {
  constexpr std::array kOrigins{SEEK_SET, SEEK_CUR, SEEK_END};
  const PortView port(object);
  if (port.has(PortView::kClosed)) return port.fail_not_open_for(vm, port.mode());
  if (port.is_in_memory() || !port.carries_bytes())
    return fail_expected(vm, "a port of the bytes of a file", object);
  if (to_size(from) >= kOrigins.size()) return fail_expected(vm, "0, 1 or 2", from);
  const int origin = kOrigins[to_size(from)];
  const Value name = port.field(JIRD_PORT_NAME);
  if (const int error = port.is_output() ? write_pending(port) : 0; error != 0) {
    return fail_with_errno(vm, "write", error, name);
  }
  const off_t ahead = port.is_output() || origin != SEEK_CUR ? 0 : port.unread().size();
  const bool moves = origin != SEEK_CUR || distance != jird_fixnum(0);
  const off_t reached =
      lseek(port.descriptor(), moves ? jird_fixnum_value(distance) - ahead : 0, origin);
  if (reached < 0) return fail_with_errno(vm, "seek in", errno, name);
  if (!moves) return jird_fixnum(reached - ahead);
  if (!port.is_output()) {
    port.restart();
    port.set_limit(0);
    port.field(PortView::kProgress) = jird_fixnum(0);
    port.set(PortView::kAtEnd, false);
    port.set(PortView::kAtStart, false);
  }
  return jird_fixnum(reached);
}
