// Calls of C that may call Scheme back. A callback keeps its caller's handlers, parameters and
// `dynamic-wind`s, but starts on an empty stack.
#include "runtime/foreign/callbacks.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "runtime/abi/foreign_calls.h"
#include "runtime/control/continuation.h"
#include "runtime/control/errors.h"
#include "runtime/control/reentry.h"
#include "runtime/foreign/foreign.h"
#include "runtime/foreign/pins.h"
#include "runtime/io/port.h"
#include "runtime/os/memory.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/foreign.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

// Each level has frames of C on the stack.
constexpr size_t kMaxDepth = 500;
constexpr ForeignType kFunction{"function", nullptr};

// A C function has no argument that could lead to a machine, so these are global.
class ForeignCall;
thread_local ForeignCall* innermost_call = nullptr;
jird_callback* defined_callbacks = nullptr;

// How a call ends: by returning `value`, which may be JIRD_FAILED, or passing it to `continuation`.
struct Ending {
  Value value;
  Value continuation = JIRD_FALSE;
};

class ForeignCall {
 public:
  ForeignCall(State& state, Value arguments)
      : state(state),
        depth(state.parking.depth),
        outer_(std::exchange(innermost_call, this)),
        arguments_(arguments) {}
  ~ForeignCall() {
    innermost_call = outer_;
    if (!held_.values.empty()) std::erase(state.host_roots.lists, &held_);
  }
  ForeignCall(const ForeignCall&) = delete;
  ForeignCall& operator=(const ForeignCall&) = delete;

  Ending run(const jird_foreign_entry& entry) {
    std::array<Value, JIRD_MOST_FOREIGN_ARGUMENTS> args;
    for (size_t i = 0; i < entry.count; ++i) {
      args[i] = (entry.objects >> i & 1) != 0 ? pins_.pin(&state, arguments(), i)
                                              : jird_vector_items(arguments())[i];
    }
    const Value result = entry.call(&state, args.data());
    pins_.copy_to_scheme(arguments());
    if (!held_.values.empty()) state.roots[JIRD_ROOT_FRAMES] = held_.values[kFrames];
    if (!abandoned) return {result};
    state.failure = failure_;
    return *abandoned;
  }

  Value call_back(Value procedure, std::span<const Value> args) {
    if (held_.values.empty()) {
      move_stack_to_heap(&state, std::exchange(state.parking.top, state.stack.base()));
      held_.values = {arguments_, state.roots[JIRD_ROOT_FRAMES]};
      state.host_roots.lists.push_back(&held_);
    }
    pins_.copy_to_scheme(arguments());
    const jird_site* site = state.site;
    const Outcome outcome = call_at_barrier(&state, procedure, args);
    state.parking.top = state.stack.base();
    pins_.copy_to_c(arguments());
    if (!outcome.was_raised) {
      state.site = site;
      return outcome.value;
    }
    // It has escaped, or else been interrupted.
    abandoned = jird_is_pair(outcome.value)
                    ? Ending{JIRD_CAR(outcome.value), JIRD_CDR(outcome.value)}
                    : Ending{JIRD_VOID};
    return JIRD_FAILED;
  }

  [[nodiscard]] Value unpin(Value value) const {
    value = pins_.unpin(arguments(), value);
    return outer_ != nullptr ? outer_->unpin(value) : value;
  }

  void abandon_failing() {
    failure_ = state.failure;
    abandoned = {JIRD_FAILED};
  }

  State& state;
  const size_t depth;
  // Once it is set no more Scheme runs in this call, so nothing moves.
  std::optional<Ending> abandoned;

 private:
  enum Held : uint8_t { kArguments, kFrames };

  [[nodiscard]] Value arguments() const {
    return held_.values.empty() ? arguments_ : held_.values[kArguments];
  }

  ForeignCall* outer_;
  Value arguments_;
  Value failure_ = JIRD_FALSE;
  RootList held_;  // from the first callback on
  Pins pins_;
};

[[gnu::noinline]] Ending call_foreign(State& state, Value entry, Value arguments) {
  if (state.parking.depth >= kMaxDepth) {
    return {fail(&state, "C and Scheme call each other too deeply")};
  }
  return ForeignCall(state, arguments).run(*reinterpret_cast<const jird_foreign_entry*>(entry));
}

const jird_callback* find_callback(Value procedure) {
  const jird_callback* callback = defined_callbacks;
  while (callback != nullptr && callback->procedure != procedure) callback = callback->next;
  return callback;
}

}  // namespace

bool is_in_callback(Vm* vm) {
  return innermost_call != nullptr && innermost_call->depth + 1 == state_of(vm).parking.depth;
}

JIRD_CODE(leave_callback_for) {
  r6 = make_object(vm, JIRD_PROCEDURE, {r1}) - JIRD_TAG_OBJECT + JIRD_TAG_PROCEDURE;
  r0 = make_pair(vm, JIRD_VOID, r6);
  JIRD_JUMP(leave_raising);
}

JIRD_CODE(cross_barrier) {
  const bool leaves = static_cast<size_t>(jird_fixnum_value(r1)) < state_of(vm).parking.depth;
  if (leaves && is_in_callback(vm)) {
    r0 = make_pair(vm, r0, r6);
    JIRD_JUMP(leave_raising);
  }
  fail(vm, leaves ? "a continuation cannot leave code that runs at expansion time"
                  : "a continuation cannot enter a callback, or code that ran at expansion time");
  JIRD_RAISE_FAILURE(&kNamelessSite);
}

}  // namespace jird

using namespace jird;

JIRD_CODE(jird_call_foreign) {
  Parking& parking = state_of(vm).parking;
  parking.top = sp;
  parking.hp = hp;
  const auto [value, continuation] = call_foreign(state_of(vm), r0, r1);
  sp = parking.top;
  hp = parking.hp;
  r0 = value;
  if (state_of(vm).is_interrupted) JIRD_JUMP(abandon_call);
  if (continuation != JIRD_FALSE) {
    JIRD_CALL(continuation, 1);
  }
  if (r0 != JIRD_FAILED) JIRD_JUMP(JIRD_RETURN_CODE(sp));
  JIRD_RAISE_FAILURE(&kCallerSite);
}

void jird_define_callback(Vm* vm, jird_callback* callback, Value procedure) {
  if (callback->procedure == 0) callback->next = std::exchange(defined_callbacks, callback);
  callback->procedure = JIRD_FALSE;
  state_of(vm).host_roots.ranges.emplace_back(&callback->procedure, 1);
  jird_store(vm, &callback->procedure, procedure);
}

bool jird_check_function(Vm* vm, Value v) {
  if (jird_is_kind(v, JIRD_FOREIGN)) return foreign_pointer(vm, v, kFunction) != nullptr;
  if (find_callback(v) != nullptr) return true;
  fail_expected(vm, "a procedure that `c-define` made", v);
  return false;
}

void* jird_to_c_function(Value v) {
  if (v == JIRD_FALSE) return nullptr;
  return jird_is_procedure(v) ? reinterpret_cast<void*>(find_callback(v)->function)
                              : jird_pointer_of(v);
}

Value jird_from_c_function(Vm* vm, const void* function) {
  return jird_from_c_pointer(vm, function, &kFunction);
}

Value jird_unpin(Value v) { return innermost_call != nullptr ? innermost_call->unpin(v) : v; }

Vm* jird_enter_callback(const jird_callback* callback) {
  ForeignCall* call = innermost_call;
  if (call != nullptr && call->depth == call->state.parking.depth && callback->procedure != 0) {
    return call->abandoned ? nullptr : &call->state;
  }
  const char* reason = callback->procedure == 0
                           ? " before its definition had run"
                           : ", but not from a `c-lambda` of a module that has callbacks";
  if (call != nullptr) flush_open_ports(&call->state);
  fatal(("C called " + std::string(callback->name) + reason).c_str());
}

Value jird_call_back(Vm* vm, const jird_callback* callback, const Value* args, size_t count) {
  const std::span<const Value> all(args, count);
  if (std::ranges::count(all, JIRD_FAILED) == 0) {
    return innermost_call->call_back(callback->procedure, all);
  }
  jird_fail_callback(vm, callback);
  return JIRD_FAILED;
}

void jird_fail_callback(Vm* vm, const jird_callback* callback) {
  Value& message = jird_fields(vm->failure)[kErrorMessage];
  message = make_string(
      vm, "in the callback " + std::string(callback->name) + ": " + string_to_utf8(message));
  innermost_call->abandon_failing();
}
