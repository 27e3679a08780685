// The processes that were started for ports. Each is reaped soon after it ends, whether or not the
// program asks for its status or still has its port.
#pragma once

#include <sys/types.h>

#include <vector>

#include "runtime/heap/roots.h"

namespace jird {

class Children final : public WeakHolder {
 public:
  void add(pid_t process, Value port) { running_.push_back({process, port}); }
  // Stores the status of those that have ended in their ports.
  void reap();
  void sweep(Vm* vm, Survivor survivor, bool is_major) override;

 private:
  struct Child {
    pid_t process;
    Value port;  // #f once it is garbage
  };

  std::vector<Child> running_;
};

}  // namespace jird
