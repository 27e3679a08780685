// The testators of wills, by number. One that the program has dropped is kept, and its will is due.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "runtime/heap/roots.h"

namespace jird {

class Wills final : public WeakHolder {
 public:
  size_t add(Value testator);
  [[nodiscard]] Value testator(size_t number) const { return wills_[number].testator; }
  // The number may then stand for another.
  void remove(size_t number);

  [[nodiscard]] bool has_due() const { return !due_.empty(); }
  std::optional<size_t> take_due();

  std::vector<Value*> revive(Vm* vm, Survivor survivor, bool is_major) override;
  void sweep(Vm* vm, Survivor survivor, bool is_major) override {}

 private:
  struct Will {
    Value testator;  // #f if the number is free
    bool is_due;
    bool is_young;  // it is in `young_`
  };

  std::vector<Will> wills_;
  std::vector<size_t> free_;
  std::vector<size_t> young_;  // added since the latest collection
  std::deque<size_t> due_;
};

}  // namespace jird
