#pragma once

#include <cstdint>
#include <vector>

#include "runtime/runtime.h"

namespace jird {

// The ports that have a descriptor. This does not keep them alive: the collector closes a port that
// the program has dropped.
class OpenFiles {
 public:
  void add(Vm* vm, Value port);
  void remove(Value port);
  [[nodiscard]] size_t size() const { return ports_.size(); }
  [[nodiscard]] const std::vector<Value>& ports() const { return ports_; }

  // Returns whether all output was written, now and for dropped ports. It has said why not.
  bool flush();
  void report_loss(Value port, int error);

  // Descriptors run out long before memory does, so many open files call for a major collection.
  [[nodiscard]] bool wants_major() const { return ports_.size() >= crowd_; }
  // `survivor` gives a port's new address, or #f if it is dead.
  void sweep(Vm* vm, Value (*survivor)(Vm*, Value), bool is_major);

 private:
  static constexpr size_t kNoFileYet = SIZE_MAX;

  void close_dropped(Value object);

  std::vector<Value> ports_;
  size_t crowd_ = kNoFileYet;
  bool has_lost_output_ = false;
};

}  // namespace jird
