// Raising errors from the runtime's own code.
#pragma once

#include "runtime/abi/code.h"
#include "runtime/control/site.h"
#include "runtime/control/stack.h"
#include "runtime/runtime.h"

namespace jird {

// Blames the latest call, without putting a name before the message.
inline constexpr NamedSite kNamelessSite;

// What an exception handler returns to. Its slots hold what was raised, and the site of that.
extern const FixedFrame kHandlerFrame;

// Ends a `jird_code` by raising `vm->failure`.
#define JIRD_RAISE_FAILURE(site)      \
  r2 = reinterpret_cast<Value>(site); \
  JIRD_JUMP(jird_raise_fault)

// `name` is a symbol, or #f.
Value fail_no_clause(Vm* vm, Value name, size_t count);

// Says on stderr what was raised, where, and which calls were waiting below `top`, and exits.
[[noreturn]] void report_uncaught(Vm* vm, Value raised, const Value* top);

}  // namespace jird
