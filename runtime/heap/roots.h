// How C++ that outlives a collection keeps hold of values.
#pragma once

#include <span>
#include <vector>

#include "runtime/runtime.h"

namespace jird {

// Values that are only ever appended. Those before `old_count` have been through a collection.
struct RootList {
  std::vector<Value> values;
  size_t old_count = 0;
};

// Something that holds values weakly.
class WeakHolder {
 public:
  // Where an object is now, or #f if it is dead.
  using Survivor = Value (*)(Vm*, Value);

  virtual ~WeakHolder() = default;
  // Before the sweep: the slots of dead objects that are to live on after all.
  virtual std::vector<Value*> revive(Vm* vm, Survivor survivor, bool is_major) { return {}; }
  virtual void sweep(Vm* vm, Survivor survivor, bool is_major) = 0;
};

struct HostRoots {
  std::vector<RootList*> lists;
  // Slots outside the heap. Like static data they count as old, so a store needs `jird_store`.
  std::vector<std::span<Value>> ranges;
  std::vector<WeakHolder*> weak_holders;
  // Young objects move in every collection, and old ones only in a major one.
  size_t collections = 0;
  size_t major_collections = 0;
};

}  // namespace jird
