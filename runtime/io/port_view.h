// A view of a JIRD_PORT, for the primitives on ports.
//
//   input:   | consumed | unread     | free |       output:  | pending | free |
//                       ^position    ^limit                            ^position
#pragma once

#include <optional>
#include <string_view>

#include "runtime/abi/ports.h"
#include "runtime/data/range.h"
#include "runtime/runtime.h"

namespace jird {

// The most that one read asks for, and how much output a port holds before it wants draining.
constexpr size_t kTransferBytes = size_t{64} << 10;
constexpr size_t kFirstFileBufferBytes = size_t{4} << 10;
constexpr int kNoDescriptor = -1;

class PortView {
 public:
  enum Flag : uint32_t {
    kClosed = 1,
    kAtEnd = 2,    // no input follows what is in the buffer
    kAtStart = 4,  // of a file of text, where a byte order mark may stand
    kFoldCase = 8,
    kStandard = 16,  // its descriptor outlives it
    kLineBuffered = 32,
    kUnbuffered = 64,
    kTextAndBytes = 128,
    // How the file has its text. The buffer has it as UTF-8, with a LF at the end of a line.
    kLatin1 = 256,
    kCrLf = 512,
    kAfterCr = 1024,     // the latest byte that was read
    kPiped = 1 << 11,    // one end of a pipe in memory
    kStalled = 1 << 12,  // a thread waits for the descriptor to take its output
    // Whether a transfer returns at once, and whether that has been found out.
    kNeverBlocks = 1 << 13,
    kExamined = 1 << 14,
    kSocket = 1 << 15,  // closing it ends the output of the socket's other descriptors too
  };

  // The fields that generated code does not see. Each is 0 at first.
  enum Field : uint8_t {
    kSent = JIRD_PORT_FIELD_COUNT,  // how much of the pending output has been handed on
    kDropped,                       // how many bytes came before the buffer
    kProgress,                      // of the latest read that ran out of input
    kProgressAt,                    // the offset at which that read started
    kLookedAt,                      // the count of thread switches at the latest fill
    kTimeout,                       // a pair of a deadline and a thunk
    kSource,                        // of a pipe's input port: the output port
    kReaders,                       // of a pipe: the queue of those who wait for input
    kAttachment,                    // for the library
    kFieldCount,
  };

  explicit PortView(Value port) : port_(port) {}
  // The buffer is uninitialized, and holds no input yet.
  static PortView make(Vm* vm, jird_port_mode mode, size_t capacity, int descriptor, int flags,
                       Value name = JIRD_FALSE);

  [[nodiscard]] Value value() const { return port_; }
  [[nodiscard]] Value& field(size_t index) const { return jird_fields(port_)[index]; }
  [[nodiscard]] jird_port_mode mode() const {
    return static_cast<jird_port_mode>(to_size(field(JIRD_PORT_MODE)));
  }
  [[nodiscard]] bool is_output() const {
    return (to_size(field(JIRD_PORT_MODE)) & JIRD_MODE_OUTPUT) != 0;
  }
  [[nodiscard]] bool is_binary() const {
    return (to_size(field(JIRD_PORT_MODE)) & JIRD_MODE_BINARY) != 0;
  }
  // The port that does the writing for this one.
  [[nodiscard]] PortView output_side() const {
    const Value other = field(JIRD_PORT_OUTPUT_SIDE);
    return other == jird_fixnum(0) ? *this : PortView(other);
  }
  [[nodiscard]] bool carries_text() const { return !is_binary() || has(kTextAndBytes); }
  [[nodiscard]] bool carries_bytes() const { return is_binary() || has(kTextAndBytes); }
  [[nodiscard]] int descriptor() const {
    return static_cast<int>(jird_fixnum_value(field(JIRD_PORT_DESCRIPTOR)));
  }
  [[nodiscard]] bool is_in_memory() const { return descriptor() == kNoDescriptor; }
  // Whether input may come that is not in the buffer.
  [[nodiscard]] bool has_source() const { return !is_in_memory() || has(kPiped); }

  [[nodiscard]] bool has(int flags) const {
    return (field(JIRD_PORT_FLAGS) & jird_fixnum(flags)) != 0;
  }
  void set(Flag flag, bool on = true) const {
    Value& flags = field(JIRD_PORT_FLAGS);
    flags = on ? flags | jird_fixnum(flag) : flags & ~jird_fixnum(flag);
  }

  [[nodiscard]] bool serves(jird_port_mode wanted) const {
    return mode() == wanted || (has(kTextAndBytes) && twin_mode() == wanted);
  }
  [[nodiscard]] bool is_open_for(jird_port_mode wanted) const {
    return serves(wanted) && !has(kClosed);
  }
  // Says why it is not.
  Value fail_not_open_for(Vm* vm, jird_port_mode wanted) const;

  [[nodiscard]] char* bytes() const {
    return reinterpret_cast<char*>(jird_bytes(field(JIRD_PORT_BUFFER)));
  }
  [[nodiscard]] size_t capacity() const { return jird_length_of(field(JIRD_PORT_BUFFER)); }
  [[nodiscard]] size_t position() const { return to_size(field(JIRD_PORT_POSITION)); }
  [[nodiscard]] size_t limit() const { return to_size(jird_port_limits(port_)[mode()]); }
  void set_position(size_t position) const { field(JIRD_PORT_POSITION) = from_size(position); }
  void set_limit(size_t limit) const {
    jird_port_limits(port_)[mode()] = from_size(limit);
    if (has(kTextAndBytes)) jird_port_limits(port_)[twin_mode()] = from_size(limit);
  }
  // The fast paths can neither ask for a drain nor refuse text, so they stop where that may be due.
  void reset_output_limit() const;
  void advance(size_t count) const { set_position(position() + count); }

  // Gives the port a new buffer that starts with `kept`, or returns false for want of memory.
  bool replace_buffer(Vm* vm, size_t capacity, std::string_view kept) const;

  [[nodiscard]] std::string_view unread() const {
    return {bytes() + position(), limit() - position()};
  }
  // Consumes the end of the input. A terminal may have more to read after that.
  [[nodiscard]] Value take_end() const {
    set(kAtEnd, !has_source());
    return JIRD_EOF;
  }
  // A read that runs out of input hands out its progress through the first of these. That is good
  // only until another thread reads, so the second gives `otherwise` in place of a stale one.
  Value suspend(Vm* vm, Value progress) const {
    jird_store(vm, &field(kProgress), progress);
    field(kProgressAt) = from_size(offset());
    return progress;
  }
  [[nodiscard]] Value resume(Value progress, Value otherwise) const {
    if (field(kProgress) != progress || field(kProgressAt) != from_size(offset())) return otherwise;
    field(kProgress) = jird_fixnum(0);
    return progress;
  }
  // How many bytes have passed through the port.
  [[nodiscard]] size_t offset() const { return to_size(field(kDropped)) + position(); }
  // The line, from 1, of an offset in the buffer. Costs the distance from the last one asked for.
  size_t line_at(size_t offset) const;
  // The column, from 1, of the position.
  [[nodiscard]] size_t column() const;
  // Sets the position to 0, and keeps its line and column.
  void restart() const;

  [[nodiscard]] std::string_view pending() const { return {bytes(), position()}; }
  [[nodiscard]] std::string_view unsent() const { return pending().substr(to_size(field(kSent))); }
  void mark_sent(size_t count) const;
  // Appends uninitialized bytes to the output. Gives null for want of memory.
  char* extend(Vm* vm, size_t count) const;

 private:
  [[nodiscard]] jird_port_mode twin_mode() const {
    return static_cast<jird_port_mode>(to_size(field(JIRD_PORT_MODE)) ^ JIRD_MODE_BINARY);
  }

  Value port_;
};

inline bool is_port(Value v) { return jird_is_kind(v, JIRD_PORT); }

Value copy_to_bytevector(Vm* vm, std::string_view bytes);

// Returns 0 or an errno.
int write_all(int descriptor, std::string_view rest);
// Empties an output port into its descriptor. Returns 0 or an errno; the bytes are gone either way.
int write_pending(PortView port);
// The same, but EAGAIN keeps the bytes that the descriptor does not take now.
int write_without_waiting(PortView port);
// Returns #f if there is nothing to read now, and otherwise as %fill-port does.
Value read_without_waiting(Vm* vm, PortView port);
bool is_ready_now(int descriptor, bool writes);
// The port whose output must be seen before an answer is awaited from this one.
std::optional<PortView> prompt_of(Vm* vm, PortView input);
void wake_pipe_readers(Vm* vm, PortView port);
// Raises an error from the system: cannot <action> (<reason>): <name>
Value fail_with_errno(Vm* vm, const char* action, int error, Value name,
                      ErrorKind kind = ErrorKind::Os);

}  // namespace jird
