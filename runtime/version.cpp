// The build defines JIRD_VERSION.
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/evaluation.def"
#include "runtime/prim_bodies.h"

jird::Value jird_version(jird::Vm* vm) { return jird::make_string(vm, "v" JIRD_VERSION); }
