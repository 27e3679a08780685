// What a program can ask of the machine itself: a collection, its frames, and names.
#include <cstdio>
#include <string>

#include "runtime/control/call_walk.h"
#include "runtime/control/procedure_names.h"
#include "runtime/control/report.h"
#include "runtime/data/range.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/data.def"
#include "runtime/prim_bodies.h"

using namespace jird;

JIRD_CODE(jird_collect_garbage) {
  state_of(vm).heap.major_threshold = 0;
  r0 = JIRD_VOID;
  JIRD_JUMP(jird_interrupt_return);
}

Value jird_may_reenter_p(Vm* /*vm*/) { return JIRD_TRUE; }

Value jird_describe_calls(Vm* vm, Value raised, Value frames, Value head, Value tail, Value first) {
  if (!jird_is_kind(frames, JIRD_FRAMES)) frames = JIRD_FALSE;
  const Backtrace backtrace =
      backtrace_of(vm, raised, CallWalk(state_of(vm), frames), {to_size(head), to_size(tail)});
  return make_string(vm, format_backtrace(backtrace, {}, to_size(first)));
}

Value jird_procedure_name(Vm* vm, Value procedure) {
  const std::string name = name_of_procedure(procedure);
  return name.empty() ? JIRD_FALSE : intern(vm, name);
}

void jird_backtrace(Vm* vm, Value* sp) {
  const Backtrace backtrace = backtrace_of(vm, JIRD_FALSE, CallWalk(state_of(vm), sp));
  std::fputs(format_backtrace(backtrace, read_source_line).c_str(), stderr);
}
