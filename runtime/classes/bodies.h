// The bodies of the primitives in prims/classes.def and prims/views.def.
#pragma once

#define JIRD_ROWS "runtime/prims/classes.def"
#include "runtime/prim_bodies.h"
#define JIRD_ROWS "runtime/prims/views.def"
#include "runtime/prim_bodies.h"
