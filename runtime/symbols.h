#pragma once

#include <vector>

#include "runtime/runtime.h"

namespace jird {

// Finds symbols and keywords by name, without keeping them alive. Symbols are static or in the old
// space, so only a major collection concerns the table.
class SymbolTable {
 public:
  Value intern(Vm* vm, std::string_view name, jird_kind kind);
  // The same if it is there already, and otherwise #f.
  Value existing(Vm* vm, std::string_view name, jird_kind kind);
  // Returns the interned one that is spelled like this static one, which it becomes if it is first.
  Value adopt(Vm* vm, Value symbol);
  // Its hash is its own, however many others are spelled like it.
  Value make_uninterned(Vm* vm, std::string_view name, jird_kind kind);
  // `survivor` gives a symbol's new address, or #f if it is dead.
  void sweep(Vm* vm, Value (*survivor)(Vm*, Value));

 private:
  Value find(Vm* vm, std::string_view name, size_t hash, jird_kind kind);
  void insert(Value symbol);
  void rebuild(size_t count);

  std::vector<Value> slots_;  // open addressing, with 0 for a free slot; empty until first used
  size_t count_ = 0;
  int64_t uninterned_count_ = 0;
};

// FNV-1a, cut to a fixnum.
int64_t hash_text(std::string_view text);

}  // namespace jird
