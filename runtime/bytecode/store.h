// Keeps bytecode for as long as something can run it.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "runtime/bytecode/instruction.h"
#include "runtime/heap/roots.h"

namespace jird::bytecode {

// The bytecode of one program. Its closures and frames hold its handle, a small object that holds
// the vector of its constants. So the collector traces those only while the code can run.
struct Unit {
  std::vector<Word> words;
  std::deque<Value> cells;
  Value handle;
  std::vector<Value*> mirrors;  // for each constant, the cell that has a copy

  [[nodiscard]] size_t bytes() const {
    return sizeof(Unit) + (words.size() + cells.size() + mirrors.size()) * sizeof(Word);
  }
};

class Store final : public WeakHolder {
 public:
  static Store& of(Vm* vm);

  void add(Vm* vm, std::unique_ptr<Unit> unit);
  [[nodiscard]] size_t unit_count() const { return units_.size(); }

  // An error may name a site after its code is gone, so these stay, and equal ones are shared.
  // Takes a site that is followed by all that it leads to.
  const jird_site* intern_site(std::string bytes);

  void sweep(Vm* vm, Survivor survivor, bool is_major) override;

 private:
  std::vector<std::unique_ptr<Unit>> units_;
  size_t old_count_ = 0;  // the units before this have been through a collection
  size_t young_bytes_ = 0;
  size_t old_bytes_ = 0;
  size_t bytes_after_major_ = 0;
  std::unordered_set<std::string> sites_;
};

}  // namespace jird::bytecode
