// The layout of a port, and the inline primitives of prims/io.def.
#pragma once

#include "runtime/abi/vm.h"

// What a port is for. A port has one mode, but some serve its twin of text or bytes too.
enum { JIRD_MODE_BINARY = 1, JIRD_MODE_OUTPUT = 2 };
typedef enum {
  JIRD_TEXT_INPUT = 0,
  JIRD_BINARY_INPUT = JIRD_MODE_BINARY,
  JIRD_TEXT_OUTPUT = JIRD_MODE_OUTPUT,
  JIRD_BINARY_OUTPUT = JIRD_MODE_BINARY | JIRD_MODE_OUTPUT,
} jird_port_mode;

// The fields of a JIRD_PORT. Each is a fixnum, unless it says otherwise.
enum {
  JIRD_PORT_BUFFER,    // a bytevector; text is UTF-8
  JIRD_PORT_POSITION,  // of the next byte to read or write
  // For each mode, where its fast path must stop. That is 0 but for the modes of an open port, so
  // one comparison tests the mode, that the port is open, and that there is input or room.
  JIRD_PORT_LIMITS,
  JIRD_PORT_MODE = JIRD_PORT_LIMITS + 4,
  JIRD_PORT_FLAGS,
  JIRD_PORT_DESCRIPTOR,  // negative for a port in memory
  JIRD_PORT_NAME,        // a string, or #f
  JIRD_PORT_LINES,       // how many lines have ended before the offset in the next field
  JIRD_PORT_LINES_COUNTED_TO,
  JIRD_PORT_COLUMN,       // how many characters of its line came before the buffer
  JIRD_PORT_ENTRY,        // its position among the open files
  JIRD_PORT_OUTPUT_SIDE,  // for an input port that writes too, the port that does it; or 0
  JIRD_PORT_PROCESS,      // the number of the process at its other end, or 0
  JIRD_PORT_STATUS,       // the wait status of that process, or #f while it runs
  JIRD_PORT_FIELD_COUNT,
};

JIRD_INLINE jird_value* jird_port_limits(jird_value port) {
  return jird_fields(port) + JIRD_PORT_LIMITS;
}
JIRD_INLINE bool jird_port_is_ready(jird_value port, jird_port_mode mode) {
  return jird_fields(port)[JIRD_PORT_POSITION] < jird_port_limits(port)[mode];
}
JIRD_INLINE uint8_t* jird_port_cursor(jird_value port) {
  const jird_value* fields = jird_fields(port);
  return jird_bytes(fields[JIRD_PORT_BUFFER]) + (fields[JIRD_PORT_POSITION] >> 3);
}
JIRD_INLINE void jird_port_step(jird_value port) {
  jird_fields(port)[JIRD_PORT_POSITION] += jird_fixnum(1);
}
JIRD_INLINE bool jird_port_put(jird_value port, jird_port_mode mode, uint8_t byte) {
  if (!jird_port_is_ready(port, mode)) return false;
  uint8_t* cursor = jird_port_cursor(port);
  jird_port_step(port);
  *cursor = byte;
  return true;
}

JIRD_PARTIAL_BODY(quick_peek_char, jird_value port, jird_value* result) {
  if (!jird_port_is_ready(port, JIRD_TEXT_INPUT)) return false;
  const uint8_t byte = *jird_port_cursor(port);
  *result = jird_char(byte);
  return byte < 0x80;
}
JIRD_PARTIAL_BODY(quick_read_char, jird_value port, jird_value* result) {
  if (!jird_quick_peek_char(vm, port, result)) return false;
  jird_port_step(port);
  return true;
}
JIRD_PARTIAL_BODY(quick_read_u8, jird_value port, jird_value* result) {
  if (!jird_port_is_ready(port, JIRD_BINARY_INPUT)) return false;
  *result = jird_fixnum(*jird_port_cursor(port));
  jird_port_step(port);
  return true;
}
JIRD_PARTIAL_BODY(quick_write_char, jird_value c, jird_value port, jird_value* result) {
  *result = JIRD_FALSE;
  return c < jird_char(0x80) && jird_port_put(port, JIRD_TEXT_OUTPUT, (uint8_t)jird_char_code(c));
}
JIRD_PARTIAL_BODY(quick_write_u8, jird_value byte, jird_value port, jird_value* result) {
  *result = JIRD_FALSE;
  return jird_port_put(port, JIRD_BINARY_OUTPUT, (uint8_t)jird_fixnum_value(byte));
}

JIRD_BODY(suspended_p, jird_value v) { return jird_boolean(jird_is_kind(v, JIRD_CELL)); }
