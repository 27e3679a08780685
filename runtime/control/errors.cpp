// Error objects, and how faults and `raise` reach a handler.
#include "runtime/control/errors.h"

#include <string>

#include "runtime/control/stack.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

Value make_error(Vm* vm, Value message, Value irritants, ErrorKind kind = ErrorKind::General) {
  return make_object(vm, JIRD_ERROR, {message, irritants, jird_fixnum(static_cast<int>(kind)), 0});
}

Value has_kind(Value v, ErrorKind kind) {
  return jird_boolean(jird_is_kind(v, JIRD_ERROR) &&
                      jird_fields(v)[kErrorKind] == jird_fixnum(static_cast<int>(kind)));
}

std::string count_arguments(size_t count) {
  return std::to_string(count) + (count == 1 ? " argument" : " arguments");
}

void fail_with_fault(Vm* vm, const jird_site& site, Value first, Value second) {
  switch (static_cast<jird_fault>(site.fault)) {
    case JIRD_FAULT_PRIMITIVE:
      break;
    case JIRD_FAULT_TYPE:
      fail_expected(vm, site.expected, first);
      break;
    case JIRD_FAULT_RECORD:
      fail_expected(vm, "a record of type " + string_to_utf8(symbol_name(jird_fields(second)[0])),
                    first);
      break;
    case JIRD_FAULT_INDEX:
      if (second == jird_fixnum(0)) {
        fail(vm, "it is empty, so it has no index", {first});
      } else {
        fail_expected(vm,
                      std::string(jird_is_fixnum(first) ? "an" : "an exact") + " index from 0 to " +
                          std::to_string(jird_fixnum_value(second) - 1),
                      first);
      }
      break;
    case JIRD_FAULT_UNDEFINED:
      fail(vm, "used before its definition");
      break;
    case JIRD_FAULT_ARITY: {
      const int64_t arity = jird_fixnum_value(second);
      fail(vm,
           ((arity & 1) != 0 ? "expected at least " : "expected ") + count_arguments(arity / 2) +
               ", but got",
           {first});
      break;
    }
  }
}

// Completes the error that a fault stands for with the name and the place that it is blamed on.
[[gnu::noinline]] Value error_for(Vm* vm, const jird_site* site, Value first, Value second) {
  fail_with_fault(vm, *site, first, second);
  const Value error = vm->failure;
  const char* who = site->who != nullptr || vm->site == nullptr ? site->who : vm->site->who;
  if (who != nullptr && *who != '\0') {
    Value& message = jird_fields(error)[kErrorMessage];
    message = make_string(vm, who + (": " + string_to_utf8(message)));
  }
  if (site->file != nullptr) vm->site = site;
  return error;
}

[[gnu::noinline]] void fail_handler_returned(Vm* vm, Value raised) {
  fail(vm, "the exception handler returned from a non-continuable raise of", {raised});
  if (jird_is_kind(raised, JIRD_ERROR)) {
    vm->site = reinterpret_cast<const jird_site*>(jird_fields(raised)[kErrorSite]);
  }
}

// The handler ran with the outer handlers, and the second error goes to them.
JIRD_CODE(handler_returned) {
  sp -= 2;
  fail_handler_returned(vm, sp[0]);
  JIRD_RAISE_FAILURE(&kNamelessSite);
}

constexpr FixedFrame kHandlerFrame{handler_returned, nullptr, 2, 0, 1};
constexpr FixedFrame kRaisePoll{jird_raise, nullptr, 1, 1, 0};

}  // namespace

Value fail(Vm* vm, std::string_view message, std::initializer_list<Value> irritants,
           ErrorKind kind) {
  vm->failure = make_error(vm, make_string(vm, message), make_list(vm, irritants), kind);
  return JIRD_FAILED;
}

Value fail_expected(Vm* vm, std::string_view description, Value got) {
  return fail(vm, "expected " + std::string(description) + ", but got", {got});
}

Value fail_out_of_memory(Vm* vm) {
  return fail(vm, "out of memory (JIRD_HEAP_MAX sets the limit)");
}

Value fail_no_clause(Vm* vm, Value name, size_t count) {
  const std::string who = name == JIRD_FALSE ? "case-lambda" : string_to_utf8(symbol_name(name));
  return fail(vm, who + ": cannot take " + count_arguments(count));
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
  if (jird_is_kind(r0, JIRD_ERROR) && jird_fields(r0)[kErrorSite] == 0) {
    jird_fields(r0)[kErrorSite] = jird_current_site(vm);
  }
  const Value handlers = vm->roots[JIRD_ROOT_HANDLERS];
  if (handlers == JIRD_NULL) report_uncaught(vm, r0);
  vm->roots[JIRD_ROOT_HANDLERS] = JIRD_CDR(handlers);
  sp[0] = r0;
  sp[1] = kHandlerFrame.word();
  sp += 2;
  JIRD_CALL(JIRD_CAR(handlers), 1);
}

Value jird_make_error(Vm* vm, Value message, Value irritants) {
  return make_error(vm, message, irritants);
}
Value jird_error_message(Vm* vm, Value error) { return jird_fields(error)[kErrorMessage]; }
Value jird_error_irritants(Vm* vm, Value error) { return jird_fields(error)[kErrorIrritants]; }
Value jird_file_error_p(Vm* vm, Value v) { return has_kind(v, ErrorKind::File); }
Value jird_read_error_p(Vm* vm, Value v) { return has_kind(v, ErrorKind::Read); }

Value jird_fail_with(Vm* vm, Value message, Value irritants) {
  vm->failure = make_error(vm, message, irritants);
  return JIRD_FAILED;
}
