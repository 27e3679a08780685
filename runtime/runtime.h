// What the C++ bodies of primitives use: allocation, failure and symbols.
//
// Nothing here collects. Values stay where they are until generated code next polls, so a
// primitive needs no handles. Every object must be fully initialized by then.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

#include "runtime/abi/vm.h"

namespace jird {

using Value = jird_value;
using Vm = jird_vm;

// The exit status after an uncaught error.
constexpr int kErrorStatus = 70;

// A machine with its own heap, stack and symbols.
class Machine {
 public:
  Machine();
  ~Machine();
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  [[nodiscard]] Vm* vm() const { return vm_; }

 private:
  Vm* vm_;
};

// Uninitialized words. Call `has_room` first if the user chose the size.
Value* allocate(Vm* vm, size_t words);
bool has_room(Vm* vm, size_t count, size_t bytes_each);

Value make_pair(Vm* vm, Value car, Value cdr);
Value make_list(Vm* vm, std::span<const Value> items, Value tail = JIRD_NULL);
// The elements are uninitialized.
Value allocate_vector(Vm* vm, size_t length);
// For the kinds whose fields are all values.
Value make_object(Vm* vm, jird_kind kind, std::initializer_list<Value> fields);
// For the kinds whose length counts bytes. The bytes are uninitialized.
Value allocate_bytes(Vm* vm, jird_kind kind, size_t bytes);
// Shortens such an object; the space is reused if it was the latest allocation.
void shrink_bytes(Vm* vm, Value object, size_t bytes);

// The write barrier for many slots at once, after they were written directly.
void remember_range(Vm* vm, Value* first, size_t count);

// `name` is well-formed UTF-8.
Value intern(Vm* vm, std::string_view name);
Value intern_keyword(Vm* vm, std::string_view name);
// A symbol that no other is `eq?` to.
Value make_uninterned(Vm* vm, std::string_view name);
// The symbol keeps no reference to `string`.
Value intern_string(Vm* vm, Value string);
// These take a symbol or a keyword.
inline Value symbol_name(Value symbol) { return jird_fields(symbol)[0]; }
inline bool is_interned(Value symbol) { return jird_fixnum_value(jird_fields(symbol)[1]) >= 0; }

// Gerbil tells these apart by predicates, and makes the last four instances of error classes.
enum class ErrorKind : uint8_t {
  General,
  File,
  Read,
  Os,
  Type,
  Range,
  DivideByZero,
  Arity,
  Values,
  Keyword,
  Unbound,
  UnboundEnvironmentVariable,
  OutOfMemory,
  HandlerReturned,
  User,
  Contract,
  UnboundKey,
  Syntax,
};

// Each leaves an error in the machine and returns JIRD_FAILED. The user sees the name of the
// procedure, the message, and the irritants as `write` prints them:
//   substring: expected an end from 3 to 5, but got 9
Value fail(Vm* vm, std::string_view message, std::initializer_list<Value> irritants = {},
           ErrorKind kind = ErrorKind::General);
//   +: expected a number, but got "one"
Value fail_expected(Vm* vm, std::string_view description, Value got);
Value fail_out_of_memory(Vm* vm);
// The same as `fail`, for a call to the system that set errno to `code`.
Value fail_os(Vm* vm, std::string_view message, std::initializer_list<Value> irritants, int code,
              ErrorKind kind = ErrorKind::Os);

// The fields of a JIRD_ERROR.
enum ErrorField : uint8_t { kErrorMessage, kErrorIrritants, kErrorKind, kErrorSite, kErrorCode };

// The program's name and arguments.
std::span<char* const> command_line(Vm* vm);

}  // namespace jird
