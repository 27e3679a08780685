// The bodies of the primitives in prims/named.def.
#pragma once

#define JIRD_ROWS "runtime/prims/named.def"
#include "runtime/prim_bodies.h"
