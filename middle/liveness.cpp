#include "middle/liveness.h"

#include <optional>
#include <unordered_map>
#include <utility>

#include "middle/analysis.h"

namespace jird::ir {
namespace {

// Beyond this many values for each block, those that live in more blocks than this are set apart.
constexpr size_t kMostLiveOnAverage = 100;
constexpr size_t kLongestListedLife = 32;

// Walks back from each use to the definition, which costs no more than the result is large.
class LifeTracer {
 public:
  LifeTracer(const Program& program, const FlowGraph& graph) : program_(program), graph_(graph) {
    for (uint32_t at = 0; at < graph.size(); ++at) {
      for_each_use(program, program[graph.blocks[at]], [&](ValueId used) {
        if (!program[used].floats) users_[used].push_back(at);
      });
    }
  }

  // None if the lists would hold more than `most_listed` in all.
  std::optional<Liveness> trace(size_t longest_life, size_t most_listed) {
    Liveness result{std::vector<std::vector<ValueId>>(graph_.size())};
    size_t listed = 0;
    for (uint32_t at = 0; at < graph_.size(); ++at) {
      const Block& block = program_[graph_.blocks[at]];
      for (const std::vector<ValueId>* values : {&block.params, &block.insts}) {
        for (const ValueId value : *values) {
          listed += spread(value, at, longest_life, result);
          if (listed > most_listed) return std::nullopt;
        }
      }
    }
    return result;
  }

 private:
  // Returns the number of lists that it joins.
  size_t spread(ValueId value, uint32_t definition, size_t longest_life, Liveness& result) {
    const auto found = users_.find(value);
    if (found == users_.end()) return 0;
    life_.clear();
    for (pending_ = found->second; !pending_.empty() && life_.size() <= longest_life;) {
      const uint32_t at = pending_.back();
      pending_.pop_back();
      std::vector<ValueId>& live = result.live_in[at];
      if (at == definition || (!live.empty() && live.back() == value)) continue;
      live.push_back(value);
      life_.push_back(at);
      pending_.insert(pending_.end(), graph_.predecessors[at].begin(),
                      graph_.predecessors[at].end());
    }
    if (life_.size() <= longest_life) return life_.size();
    for (const uint32_t at : life_) result.live_in[at].pop_back();
    result.long_lived.insert(value);
    return 0;
  }

  const Program& program_;
  const FlowGraph& graph_;
  std::unordered_map<ValueId, std::vector<uint32_t>> users_;
  std::vector<uint32_t> pending_;
  std::vector<uint32_t> life_;
};

}  // namespace

Liveness find_liveness(const Program& program, const FlowGraph& graph) {
  LifeTracer tracer(program, graph);
  std::optional<Liveness> whole = tracer.trace(SIZE_MAX, kMostLiveOnAverage * graph.size());
  return whole ? std::move(*whole) : *tracer.trace(kLongestListedLife, SIZE_MAX);
}

}  // namespace jird::ir
