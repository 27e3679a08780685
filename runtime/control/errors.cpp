// Error objects, and how faults and `raise` reach a handler.
#include "runtime/control/errors.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>

#include "runtime/classes/exceptions.h"
#include "runtime/classes/record_type.h"
#include "runtime/control/reentry.h"
#include "runtime/control/report.h"
#include "runtime/control/stack.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

std::string count_arguments(size_t count) {
  return std::to_string(count) + (count == 1 ? " argument" : " arguments");
}

bool blames_unary_call(Vm* vm, const jird_site& site) {
  if (site.file() != nullptr) return site.is_unary;
  return vm->site != nullptr && vm->site->is_unary && site.who() != nullptr &&
         std::strcmp(vm->site->who(), site.who()) == 0;
}

// What a site expects may start with the position of an argument and their count: "2/3 a number".
struct Expectation {
  const char* description;
  int64_t position = 0;
  int64_t count = 0;

  explicit Expectation(const char* text) : description(text) {
    if (text == nullptr || *text < '1' || *text > '9') return;
    char* end = nullptr;
    position = std::strtol(text, &end, 10);
    count = std::strtol(end + 1, &end, 10);
    description = end + 1;
  }

  void note_in_failure(Vm* vm, const jird_site& site) {
    if (position != 0 && count == 0 && blames_unary_call(vm, site)) count = 1;
    Value* fields = jird_fields(vm->failure);
    if (count == 0 || fields[kErrorKind] != jird_fixnum(static_cast<int>(ErrorKind::Type))) return;
    const int64_t operand = fields[kErrorCode] == JIRD_TRUE ? 1 : 0;
    fields[kErrorCode] =
        make_pair(vm, jird_fixnum(std::min(position + operand, count)), jird_fixnum(count));
  }
};

void fail_with_fault(Vm* vm, const jird_site& site, Value first, Value second) {
  Expectation expectation(site.expected());
  switch (static_cast<jird_fault>(site.fault)) {
    case JIRD_FAULT_PRIMITIVE:
      expectation.note_in_failure(vm, site);
      break;
    case JIRD_FAULT_TYPE:
      fail_expected(vm, expectation.description, first);
      expectation.note_in_failure(vm, site);
      break;
    case JIRD_FAULT_RECORD:
      fail_expected(vm,
                    (is_class(second) ? "an instance of " : "a record of type ") +
                        string_to_utf8(symbol_name(type_name(second))),
                    first);
      break;
    case JIRD_FAULT_INDEX:
      fail_index(vm, first, jird_fixnum_value(second));
      break;
    case JIRD_FAULT_UNDEFINED:
      // An interactive top level may never define the name, and its sites say so.
      fail(vm, site.expected() != nullptr ? site.expected() : "used before its definition", {},
           ErrorKind::Unbound);
      break;
    case JIRD_FAULT_ARITY: {
      const int64_t arity = jird_fixnum_value(second);
      fail(vm,
           ((arity & 1) != 0 ? "expected at least " : "expected ") + count_arguments(arity / 2) +
               ", but got",
           {first}, ErrorKind::Arity);
      break;
    }
  }
}

// Completes the error that a fault stands for with the name and the place that it is blamed on.
[[gnu::noinline]] Value error_for(Vm* vm, const jird_site* site, Value first, Value second) {
  fail_with_fault(vm, *site, first, second);
  const Value error = vm->failure;
  const char* who = site->who() != nullptr || vm->site == nullptr ? site->who() : vm->site->who();
  // The message of a syntax error is the macro's own.
  const bool is_syntax_error =
      jird_fields(error)[kErrorKind] == jird_fixnum(static_cast<int>(ErrorKind::Syntax));
  if (who != nullptr && *who != '\0' && !is_syntax_error) {
    Value& message = jird_fields(error)[kErrorMessage];
    message = make_string(vm, who + (": " + string_to_utf8(message)));
  }
  if (site->file() != nullptr) vm->site = site;
  return error;
}

[[gnu::noinline]] void fail_handler_returned(Vm* vm, Value raised) {
  fail(vm, "the exception handler returned from a non-continuable raise of", {raised},
       ErrorKind::HandlerReturned);
  vm->site = site_of_raised(vm, raised);
}

// The handler ran with the outer handlers, and the second error goes to them.
JIRD_CODE(handler_returned) {
  sp -= 3;
  fail_handler_returned(vm, sp[0]);
  JIRD_RAISE_FAILURE(&kNamelessSite);
}

constexpr FixedFrame kRaisePoll{jird_raise, nullptr, 1, 1, 0};

}  // namespace

const FixedFrame kHandlerFrame{handler_returned, nullptr, 3, 0, 1};

Value fail(Vm* vm, std::string_view message, std::initializer_list<Value> irritants,
           ErrorKind kind) {
  vm->failure = make_failure(vm, make_string(vm, message), make_list(vm, irritants), kind);
  return JIRD_FAILED;
}

Value fail_expected(Vm* vm, std::string_view description, Value got) {
  return fail(vm, "expected " + std::string(description) + ", but got", {got}, ErrorKind::Type);
}

Value fail_os(Vm* vm, std::string_view message, std::initializer_list<Value> irritants, int code,
              ErrorKind kind) {
  fail(vm, message, irritants, kind);
  jird_fields(vm->failure)[kErrorCode] = jird_fixnum(code);
  return JIRD_FAILED;
}

Value fail_out_of_memory(Vm* vm) {
  return fail(vm, "out of memory (JIRD_HEAP_MAX sets the limit)", {}, ErrorKind::OutOfMemory);
}

Value fail_no_clause(Vm* vm, Value name, size_t count) {
  const std::string who = name == JIRD_FALSE ? "case-lambda" : string_to_utf8(symbol_name(name));
  return fail(vm, who + ": cannot take " + count_arguments(count), {}, ErrorKind::Arity);
}

}  // namespace jird

using namespace jird;

JIRD_CODE(jird_raise_fault) {
  r0 = error_for(vm, reinterpret_cast<const jird_site*>(r2), r0, r1);
  JIRD_JUMP(jird_raise);
}

JIRD_CODE(jird_raise) {
  // Generated code does not poll for what it allocates on its way here.
  JIRD_POLL(kRaisePoll)
  trace_raise(vm, r0, sp);
  const Value handlers = vm->roots[JIRD_ROOT_HANDLERS];
  if (handlers == JIRD_NULL) {
    // Another thread has given up. Whoever called the main one decides whether to go on.
    const Parking& parking = state_of(vm).parking;
    if (parking.depth != 0 && parking.depth == parking.outermost) JIRD_JUMP(leave_raising);
    report_uncaught(vm, r0, sp);
  }
  vm->roots[JIRD_ROOT_HANDLERS] = JIRD_CDR(handlers);
  sp[0] = r0;
  sp[1] = jird_current_site(vm);
  sp[2] = kHandlerFrame.word();
  sp += 3;
  JIRD_CALL(JIRD_CAR(handlers), 1);
}

Value jird_fail_with(Vm* vm, Value message, Value irritants) {
  vm->failure = make_failure(vm, message, irritants, ErrorKind::General);
  return JIRD_FAILED;
}
