#include "frontend/libraries/provenance.h"

#include "frontend/expand/expander.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/evaluation.def"
#include "runtime/prim_bodies.h"

// That folder is lib/jird/modules. A program for another system has none, and looks on PATH.
jird::Value jird_jird_command(jird::Vm* vm) {
  const auto& folder = jird::state_of(vm).expander->state<jird::Provenance>().stdlib_interface_dir;
  if (folder.empty()) return jird::make_string(vm, "jird");
  return jird::make_string(vm, (folder / "../../../bin/jird").lexically_normal().native());
}
