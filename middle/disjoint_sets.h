#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace jird::ir {

// Of the numbers from 0. Boost's would have to be carried for the evaluators of other targets.
class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t add() { return parents_.emplace_back(static_cast<uint32_t>(parents_.size())); }

  // The number that stands for its set.
  uint32_t find(uint32_t number) {
    while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
    return number;
  }

  // The number that stood for the second set stands for both.
  void unite(uint32_t first, uint32_t second) { parents_[find(first)] = find(second); }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace jird::ir
