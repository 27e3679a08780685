#include "middle/graph.h"

#include <gtest/gtest.h>

#include <random>

namespace jird::ir {
namespace {

using Edges = std::vector<std::vector<uint32_t>>;

Edges random_edges(std::mt19937& random, uint32_t most_successors) {
  Edges edges(1 + random() % 24);
  for (std::vector<uint32_t>& successors : edges) {
    successors.resize(random() % 8 == 0 ? 0 : 1 + random() % most_successors);
    for (uint32_t& next : successors) next = random() % edges.size();
  }
  return edges;
}

std::vector<bool> reachable(const Edges& edges, std::vector<uint32_t> pending,
                            uint32_t avoided = kUnreached) {
  std::vector<bool> seen(edges.size());
  while (!pending.empty()) {
    const uint32_t node = pending.back();
    pending.pop_back();
    if (node == avoided || seen[node]) continue;
    seen[node] = true;
    pending.insert(pending.end(), edges[node].begin(), edges[node].end());
  }
  return seen;
}

bool dominates_by_definition(const Edges& edges, uint32_t a, uint32_t b) {
  return !reachable(edges, {0}, a)[b];
}

TEST(Dominators, AreTheNodesThatEveryPathPasses) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    const Edges edges = random_edges(random, 3);
    const std::vector<uint32_t> dominator = find_dominators(edges);
    const std::vector<bool> reached = reachable(edges, {0});
    ASSERT_EQ(dominator[0], 0U);
    for (uint32_t node = 0; node < edges.size(); ++node) {
      ASSERT_EQ(dominator[node] != kUnreached, reached[node]) << "round " << round;
      if (!reached[node]) continue;
      std::vector<bool> above(edges.size());
      for (uint32_t at = node; !above[at]; at = dominator[at]) above[at] = true;
      for (uint32_t other = 0; other < edges.size(); ++other) {
        ASSERT_EQ(above[other], dominates_by_definition(edges, other, node)) << "round " << round;
      }
    }
  }
}

TEST(Dominators, NeedNoStackForALongPath) {
  constexpr uint32_t kCount = 200'000;
  Edges edges(kCount);
  for (uint32_t node = 0; node < kCount; ++node) edges[node] = {(node + 1) % kCount, node / 2};
  EXPECT_EQ(find_dominators(edges).back(), kCount - 2);
}

TEST(FlowGraph, AgreesWithTheDefinitions) {
  std::mt19937 random(2);
  const Machine machine;
  Datums datums(machine.vm());
  for (int round = 0; round < 200; ++round) {
    Program program(datums);
    for (const std::vector<uint32_t>& successors : random_edges(random, 2)) {
      Exit& exit = program[program.add_block()].exit;
      if (!successors.empty()) exit.target = {successors[0]};
      if (successors.size() == 2) exit.otherwise = {successors[1]};
    }
    const FunctionId function = program.add_function({.entry = {0}});
    program.order_blocks(function);

    const FlowGraph graph(program, function);
    const std::vector<bool> cyclic = graph.find_cyclic();
    Edges without_headers = graph.successors;
    for (uint32_t a = 0; a < graph.size(); ++a) {
      ASSERT_EQ(cyclic[a], reachable(graph.successors, graph.successors[a])[a])
          << "round " << round;
      for (uint32_t b = 0; b < graph.size(); ++b) {
        ASSERT_EQ(graph.dominates(a, b), dominates_by_definition(graph.successors, a, b));
      }
      if (graph.is_loop_header(a)) without_headers[a].clear();
    }
    for (uint32_t a = 0; a < graph.size(); ++a) {
      ASSERT_FALSE(reachable(without_headers, without_headers[a])[a]) << "round " << round;
    }
  }
}

}  // namespace
}  // namespace jird::ir
