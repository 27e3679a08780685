// Estimates that flow into each other. Each starts as `never` and only rises, so the order in
// which they are connected does not matter.
#pragma once

#include <cstdint>
#include <vector>

#include "middle/static/estimate.h"

namespace jird::statics {

// `None` takes what nobody wants to know.
enum class Cell : uint32_t { None };

// What a branch lets through.
struct Filter {
  enum class Kind : uint8_t { All, True, False, Instance, NoInstance };

  Kind kind = Kind::All;
  TypeId tested = {};
};

class Cells {
 public:
  explicit Cells(Lattice& lattice) : lattice_(lattice), cells_(1) {}

  Cell add(Estimate first = {});
  void raise(Cell cell, Estimate estimate);
  void connect(Cell from, Cell to, Filter filter = {});
  [[nodiscard]] Estimate operator[](Cell cell) const {
    return cells_[static_cast<uint32_t>(cell)].estimate;
  }

 private:
  struct Edge {
    Cell to;
    Filter filter;
  };
  struct State {
    Estimate estimate;
    std::vector<Edge> edges = {};
  };

  Estimate pass(Estimate estimate, Filter filter);
  // Returns whether it rose.
  bool absorb(Cell cell, Estimate estimate);

  Lattice& lattice_;
  std::vector<State> cells_;
  std::vector<Cell> risen_;
};

}  // namespace jird::statics
