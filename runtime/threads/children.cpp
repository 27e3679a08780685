#include "runtime/threads/children.h"

#include <sys/wait.h>

#include "runtime/io/port_view.h"

namespace jird {

// Only these are asked for, since C code may have children of its own.
void Children::reap() {
  std::erase_if(running_, [](const Child& child) {
    int status = -1;  // stays if C code has reaped it
    if (waitpid(child.process, &status, WNOHANG) == 0) return false;
    if (child.port != JIRD_FALSE)
      PortView(child.port).field(JIRD_PORT_STATUS) = jird_fixnum(status);
    return true;
  });
}

void Children::sweep(Vm* vm, Survivor survivor, bool /*is_major*/) {
  for (Child& child : running_) {
    if (child.port != JIRD_FALSE) child.port = survivor(vm, child.port);
  }
}

}  // namespace jird
