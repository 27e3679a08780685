#include "driver/repl/line_source.h"

#include <unistd.h>

#include <array>
#include <cmath>

#include "runtime/control/reentry.h"
#include "runtime/control/report.h"
#include "runtime/io/port.h"
#include "runtime/io/port_view.h"
#include "runtime/state.h"

#define JIRD_ROWS "runtime/prims/prelude/threads.def"
#include "runtime/prim_bodies.h"

namespace jird {

void exit_on_failure(Vm* vm) {
  write_all(STDERR_FILENO, "error: " + describe_raised(vm, vm->failure) + '\n');
  exit_program(vm, kErrorStatus);
}

bool run_threads_until_input(Vm* vm) {
  const State& state = state_of(vm);
  while (state.scheduler != nullptr && !state.is_interrupted &&
         !is_ready_now(STDIN_FILENO, false)) {
    const Value wait =
        make_object(vm, JIRD_PROCEDURE, {reinterpret_cast<Value>(jird_wait_for_descriptor)});
    call(vm, wait - JIRD_TAG_OBJECT + JIRD_TAG_PROCEDURE,
         std::array{jird_fixnum(STDIN_FILENO), JIRD_FALSE, jird_flonum(vm, HUGE_VAL)});
    flush_open_ports(vm);
  }
  return !state.is_interrupted;
}

}  // namespace jird
