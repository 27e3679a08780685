// The bodies of the primitives in prims/classes.def.
#pragma once

#define JIRD_ROWS "runtime/prims/classes.def"
#include "runtime/prim_bodies.h"
