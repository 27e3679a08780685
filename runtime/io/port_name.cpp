#include "runtime/io/port_view.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

jird::Value jird_port_name(jird::Vm* /*unused*/, jird::Value port) {
  return jird_fields(port)[JIRD_PORT_NAME];
}
