// What the steps of lowering share. lower.cpp numbers the segments, polls.cpp says which of them
// poll, and segment_filler.cpp gives them their layouts, steps and endings.
#pragma once

#include <vector>

#include "backend/lower.h"
#include "backend/partition.h"

namespace jird::vm {

struct Lowering {
  const ir::Program& program;
  Target target;
  bool runs_threads;
  Representation representation;
  ir::Table<ValueId, uint32_t> uses;
  ir::Table<ir::FunctionId, bool> blames_caller;
  Code code;
};

// Where the blocks of a function go. A block is known by its position in the graph.
struct BlockPlan {
  ir::FunctionId function;
  ir::FlowGraph graph;
  Partition partition;
  std::vector<SegmentId> segment_at;
  std::vector<uint32_t> index_at;  // within its segment

  [[nodiscard]] bool is_head(uint32_t at) const { return partition.head[at] == at; }
};

// Throws std::length_error if the words are more than code may use between two polls.
void require_within_slack(const ir::Function& function, size_t words);

void place_polls(Lowering& lowering, const BlockPlan& plan);

// The entries of all functions must be laid out.
void fill_segments(Lowering& lowering, const BlockPlan& plan);

// A segment need not poll if each way out leads straight to a procedure's entry that does.
void defer_polls(Code& code);

}  // namespace jird::vm
