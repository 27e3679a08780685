#include "middle/graph.h"

#include <algorithm>
#include <numeric>

namespace jird::ir {
namespace {

// The Semi-NCA algorithm of Georgiadis (2005). Its tables are indexed by preorder number.
class SemiNca {
 public:
  explicit SemiNca(const std::vector<std::vector<uint32_t>>& successors)
      : number_(successors.size(), kUnreached), predecessors_(successors.size()) {
    std::vector<std::pair<uint32_t, uint32_t>> pending{{0, 0}};
    while (!pending.empty()) {
      const auto [node, from] = pending.back();
      pending.pop_back();
      if (number_[node] == kUnreached) {
        number_[node] = static_cast<uint32_t>(node_.size());
        node_.push_back(node);
        parent_.push_back(from);
        for (const uint32_t next : successors[node]) pending.emplace_back(next, number_[node]);
      }
      predecessors_[number_[node]].push_back(from);
    }
  }

  std::vector<uint32_t> solve() {
    const auto count = static_cast<uint32_t>(node_.size());
    ancestor_ = parent_;
    lowest_.resize(count);
    std::iota(lowest_.begin(), lowest_.end(), 0);
    std::vector<uint32_t> semi(count);
    for (uint32_t n = count - 1; n > 0; --n) {
      semi[n] = n;
      for (const uint32_t from : predecessors_[n])
        semi[n] = std::min(semi[n], lowest_above(from, n));
      lowest_[n] = semi[n];
    }

    std::vector<uint32_t> dominator = parent_;
    std::vector<uint32_t> result(number_.size(), kUnreached);
    for (uint32_t n = 0; n < count; ++n) {
      while (dominator[n] > semi[n]) dominator[n] = dominator[dominator[n]];
      result[node_[n]] = node_[dominator[n]];
    }
    return result;
  }

 private:
  // The least semidominator on the tree path up from `n`, among nodes numbered above `limit`.
  uint32_t lowest_above(uint32_t n, uint32_t limit) {
    if (n <= limit) return n;
    path_.clear();
    for (uint32_t at = n; ancestor_[at] > limit; at = ancestor_[at]) path_.push_back(at);
    for (size_t i = path_.size(); i-- > 0;) {
      const uint32_t at = path_[i];
      lowest_[at] = std::min(lowest_[at], lowest_[ancestor_[at]]);
      ancestor_[at] = ancestor_[ancestor_[at]];
    }
    return lowest_[n];
  }

  std::vector<uint32_t> number_;
  std::vector<std::vector<uint32_t>> predecessors_;
  std::vector<uint32_t> node_, parent_, ancestor_, lowest_, path_;
};

}  // namespace

std::vector<uint32_t> find_dominators(const std::vector<std::vector<uint32_t>>& successors) {
  return SemiNca(successors).solve();
}

FlowGraph::FlowGraph(const Program& program, FunctionId function)
    : blocks(program[function].blocks),
      successors(size()),
      predecessors(size()),
      dominated(size()),
      entered_(size()),
      left_(size(), 1) {
  positions_.reserve(size());
  for (uint32_t i = 0; i < size(); ++i) positions_[blocks[i]] = i;
  for (uint32_t i = 0; i < size(); ++i) {
    program[blocks[i]].exit.for_each_successor([&](BlockId next) {
      successors[i].push_back(position(next));
      predecessors[position(next)].push_back(i);
    });
  }
  dominator = find_dominators(successors);

  // A block's dominator comes before it, so subtree sizes and then their extents take a pass each.
  for (uint32_t i = size() - 1; i > 0; --i) left_[dominator[i]] += left_[i];
  for (uint32_t i = 1; i < size(); ++i) {
    std::vector<uint32_t>& siblings = dominated[dominator[i]];
    entered_[i] = siblings.empty() ? entered_[dominator[i]] + 1 : left_[siblings.back()];
    left_[i] += entered_[i];
    siblings.push_back(i);
  }
}

// Kosaraju's second pass: in reverse postorder, each backward search finds one component.
std::vector<bool> FlowGraph::find_cyclic() const {
  std::vector<bool> cyclic(size());
  for (uint32_t root = 0; root < size(); ++root) {
    if (cyclic[root]) continue;
    for (std::vector<uint32_t> pending{root}; !pending.empty();) {
      const uint32_t block = pending.back();
      pending.pop_back();
      for (const uint32_t from : predecessors[block]) {
        if (from < root || cyclic[from]) continue;
        cyclic[from] = true;
        pending.push_back(from);
      }
    }
  }
  return cyclic;
}

std::vector<bool> find_repeatable(const Program& program, FunctionId function,
                                  const FlowGraph& graph) {
  return function == program.main ? graph.find_cyclic() : std::vector<bool>(graph.size(), true);
}

}  // namespace jird::ir
