// Turns a function that always returns to the same place into blocks of the function that has that
// place, and a function's tail calls to itself into a loop.
//
// This is the dominator analysis of Fluet and Weeks, "Contification Using Dominators" (ICFP 2001).
// In a graph of who returns where, the root leads to each continuation and each escaping function,
// a continuation to the functions called with it, and a function to those that it tail-calls. What
// a child of the root dominates returns wherever that child does.
#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>

#include "middle/analysis.h"
#include "middle/graph.h"
#include "middle/passes/passes.h"
#include "middle/passes/splice.h"

namespace jird::ir {
namespace {

// Top-level functions merge only up to this size, so that a program does not become one function
// which every edit changes.
constexpr size_t kMaxMergedSize = 800;

class Contifier {
 public:
  Contifier(Program& program, Table<FunctionId, bool>& pinned)
      : program_(program),
        pinned_(pinned),
        uses_(count_uses(program)),
        node_of_(program.functions.size()),
        sizes_(program.functions.size()),
        hosts_(program.functions.size()) {}

  // Returns whether some function had to be pinned, which may free others.
  bool run() {
    build_graph();
    const std::vector<uint32_t> dominator = find_dominators(edges_);
    std::map<uint32_t, std::vector<FunctionId>> groups;
    std::vector<uint32_t> leader(nodes_.size(), 0);
    for (const FunctionId function : program_.live) {
      const uint32_t node = node_of_[function];
      if (dominator[node] != 0 && dominator[node] != kUnreached)
        groups[find_leader(node, dominator, leader)].push_back(function);
    }

    bool refused = false;
    std::vector<std::pair<FunctionId, BlockId>> merged;
    for (const auto& [node, members] : groups) {
      if (!admit(nodes_[node].function, members)) {
        refused = true;
        continue;
      }
      for (const FunctionId member : members)
        merged.emplace_back(member, nodes_[node].continuation);
    }
    merge(merged);
    return refused;
  }

 private:
  struct Node {
    FunctionId function;   // itself, or the one that has the continuation
    BlockId continuation;  // none for a function
  };

  uint32_t add_node(Node node) {
    nodes_.push_back(node);
    edges_.emplace_back();
    return static_cast<uint32_t>(nodes_.size() - 1);
  }

  // Calls in different branches return to their own blocks, which pass the result on to one.
  BlockId final_continuation(BlockId landing) const {
    const Block& block = program_[landing];
    const bool passes_on =
        block.insts.empty() && block.exit.kind == ExitKind::Jump && block.exit.args == block.params;
    return passes_on && uses_[block.params[0]] == 1 ? block.exit.target : landing;
  }

  void build_graph() {
    add_node({});
    const Table<FunctionId, bool> escaping = find_escaping(program_);
    for (const FunctionId function : program_.live) {
      node_of_[function] = add_node({function, {}});
      sizes_[function] = size_of(program_, function);
      if (escaping[function] || pinned_[function] || program_[function].stays_apart)
        edges_[0].push_back(node_of_[function]);
    }
    std::unordered_map<BlockId, uint32_t> continuations;
    for_each_block(program_, [&](FunctionId caller, const Block& block) {
      const FunctionId callee = known_callee(program_, block.exit);
      if (!callee) return;
      uint32_t from = node_of_[caller];
      if (must_stay_apart(caller, callee, block.exit)) {
        from = 0;
      } else if (block.exit.target) {
        const auto [place, is_new] =
            continuations.try_emplace(final_continuation(block.exit.target));
        if (is_new) {
          place->second = add_node({caller, place->first});
          edges_[0].push_back(place->second);
        }
        from = place->second;
      }
      edges_[from].push_back(node_of_[callee]);
    });
  }

  // The top level is compiled for size. And library code that is blamed on its caller can move
  // only by inlining, which knows the one call that it stands for.
  bool must_stay_apart(FunctionId caller, FunctionId callee, const Exit& call) const {
    return (caller == program_.main && program_[program_[callee].value].floats) ||
           (call.origin.span && !program_[callee].origin.span);
  }

  static uint32_t find_leader(uint32_t node, const std::vector<uint32_t>& dominator,
                              std::vector<uint32_t>& leader) {
    if (dominator[node] == 0) return node;
    if (leader[node] == 0) leader[node] = find_leader(dominator[node], dominator, leader);
    return leader[node];
  }

  FunctionId host_of(FunctionId function) {
    return hosts_[function] ? hosts_[function] = host_of(hosts_[function]) : function;
  }

  bool admit(FunctionId leader, const std::vector<FunctionId>& members) {
    const FunctionId host = host_of(leader);
    size_t size = sizes_[host];
    for (const FunctionId member : members) size += sizes_[member];
    bool refused = false;
    for (const FunctionId member : members) {
      if (size > kMaxMergedSize && program_[program_[member].value].floats)
        pinned_[member] = refused = true;
    }
    if (refused) return false;
    sizes_[host] = size;
    for (const FunctionId member : members) hosts_[member] = host;
    return true;
  }

  // Callers go first, so that each function is given the whole chain of its calls at once.
  void nest_merged() {
    std::vector<FunctionId> callers;
    std::ranges::remove_copy_if(program_.live, std::back_inserter(callers),
                                [&](FunctionId id) { return static_cast<bool>(hosts_[id]); });
    std::unordered_map<FunctionId, MergedCallId> waiting;
    for (size_t next = 0; next < callers.size(); ++next) {
      for (const BlockId block : program_[callers[next]].blocks) {
        const Exit& call = program_[block].exit;
        const FunctionId callee = known_callee(program_, call);
        if (!callee || !hosts_[callee] || callee == callers[next]) continue;
        const MergedCallId own = add_waiting_call(program_, call.origin);
        const auto [first, is_new] = waiting.try_emplace(callee, own);
        if (is_new) {
          nest_origins(program_, program_[callee].blocks, own);
          callers.push_back(callee);
        } else if (own && first->second) {
          MergedCall& shown = program_.merged_calls[first->second];
          shown.is_one_of_several |=
              shown.origin.span.begin != program_.merged_calls[own].origin.span.begin;
        }
      }
    }
  }

  void merge(const std::vector<std::pair<FunctionId, BlockId>>& merged) {
    nest_merged();
    for_each_block(program_, [&](FunctionId, Block& block) {
      const FunctionId callee = known_callee(program_, block.exit);
      if (callee && hosts_[callee]) call_by_jumping(block.exit, program_[callee].entry);
    });
    for (const auto& [function, continuation] : merged) {
      for (const BlockId block : program_[function].blocks)
        return_to(program_, block, continuation);
      program_.replace(program_[function].value, program_.constant(JIRD_VOID));
    }
    program_.refresh();
  }

  Program& program_;
  Table<FunctionId, bool>& pinned_;
  const Table<ValueId, uint32_t> uses_;
  std::vector<Node> nodes_;
  std::vector<std::vector<uint32_t>> edges_;
  Table<FunctionId, uint32_t> node_of_;
  Table<FunctionId, size_t> sizes_;
  Table<FunctionId, FunctionId> hosts_;
};

void make_loop(Program& program, FunctionId function) {
  // A function that recurs anyway gains nothing, and would pay a jump on each entry.
  if (std::ranges::any_of(program[function].blocks, [&](BlockId block) {
        return program[block].exit.target && known_callee(program, program[block].exit) == function;
      })) {
    return;
  }
  const BlockId header = program[function].entry;
  bool loops = false;
  for (const BlockId block : program[function].blocks) {
    Exit& exit = program[block].exit;
    if (known_callee(program, exit) != function) continue;
    call_by_jumping(exit, header);
    loops = true;
  }
  if (!loops) return;
  const BlockId entry = program.add_block();
  std::vector<ValueId> args(program[header].params.size());
  for (ValueId& arg : args) arg = program.add_param(entry);
  program[entry].exit = {.kind = ExitKind::Jump, .args = std::move(args), .target = header};
  program[function].entry = entry;
}

}  // namespace

void contify(Program& program) {
  Table<FunctionId, bool> pinned(program.functions.size());
  if (Contifier(program, pinned).run()) Contifier(program, pinned).run();
  for (const FunctionId function : program.live) make_loop(program, function);
  program.refresh();
}

}  // namespace jird::ir
