#include "middle/static/cells.h"

#include <utility>

namespace jird::statics {

Cell Cells::add(Estimate first) {
  cells_.push_back({first});
  return static_cast<Cell>(cells_.size() - 1);
}

Estimate Cells::pass(Estimate estimate, Filter filter) {
  switch (filter.kind) {
    case Filter::Kind::True:
      return lattice_.if_true(estimate);
    case Filter::Kind::False:
      return lattice_.if_false(estimate);
    case Filter::Kind::Instance:
      return lattice_.if_instance(estimate, filter.tested);
    case Filter::Kind::NoInstance:
      return lattice_.if_no_instance(estimate, filter.tested);
    case Filter::Kind::All:
      break;
  }
  return estimate;
}

bool Cells::absorb(Cell cell, Estimate estimate) {
  Estimate& held = cells_[static_cast<uint32_t>(cell)].estimate;
  const Estimate joined = lattice_.join(held, estimate);
  return std::exchange(held, joined) != joined;
}

void Cells::raise(Cell cell, Estimate estimate) {
  if (cell == Cell::None || !absorb(cell, estimate)) return;
  for (risen_.push_back(cell); !risen_.empty();) {
    const State& state = cells_[static_cast<uint32_t>(risen_.back())];
    risen_.pop_back();
    for (const Edge& edge : state.edges) {
      if (absorb(edge.to, pass(state.estimate, edge.filter))) risen_.push_back(edge.to);
    }
  }
}

void Cells::connect(Cell from, Cell to, Filter filter) {
  if (to == Cell::None) return;
  cells_[static_cast<uint32_t>(from)].edges.push_back({to, filter});
  raise(to, pass((*this)[from], filter));
}

}  // namespace jird::statics
