#include "middle/flow/heap.h"

#include <algorithm>

#include "middle/analysis.h"

namespace jird::ir {
namespace {

using namespace types;

// The parts of a literal beyond these share one maker for each kind.
constexpr size_t kMaxLiteralMakers = 24;

// The work grows with the square of the limit, so a large program gets a small one.
size_t maker_limit(const Program& program) { return is_large(program) ? 16 : 128; }

const MakerSet* makers_of(const Type& type, TypeBits kind) {
  return type.makers != nullptr ? type.makers->owner->restrict_to(type.makers, kind) : nullptr;
}

}  // namespace

Heap::Heap(FlowAnalysis& flow)
    : flow_(flow), program_(flow.program_), sets_(maker_limit(flow.program_)) {}

Heap::Cell* Heap::add_cell(bool widens) { return &cells_.emplace_back(Cell{{}, {}, widens}); }

Maker Heap::add_maker(ValueId value, TypeBits kind, size_t width) {
  std::vector<Cell*> fields(kind == Procedure ? 0 : std::max<size_t>(width, 1));
  for (Cell*& field : fields) field = add_cell(true);
  objects_.push_back(
      {value, width, std::move(fields), kind == Vector ? add_cell(true) : nullptr, false});
  return {kind, static_cast<uint32_t>(objects_.size() - 1)};
}

Type Heap::type_of(Maker maker) { return {.atoms = maker.kind, .makers = sets_.single(maker)}; }

Type Heap::made_by(ValueId value, TypeBits kind, size_t width) {
  const auto [place, is_new] = made_.try_emplace(value);
  if (is_new) place->second = type_of(add_maker(value, kind, width));
  return place->second;
}

// Literals.

Type Heap::type_of_datum(Value datum) {
  if (const auto found = literals_.find(datum); found != literals_.end())
    return type_of(found->second);
  if (!jird_is_fixnum(datum)) return Type::of(atom_of(datum));
  return Type::of_range({jird_fixnum_value(datum), jird_fixnum_value(datum)});
}

void Heap::describe_literal(Value literal) {
  std::vector<Value> parts;
  std::map<TypeBits, Maker> shared;
  const auto reach = [&](Value part) {
    const TypeBits kind = atom_of(part);
    if ((kind != Pair && kind != Vector) || literals_.contains(part)) return;
    if (parts.size() < kMaxLiteralMakers || !shared.contains(kind)) {
      // The runtime may hold a literal too.
      escaping_.push_back(shared[kind] = add_maker({}, kind, kind == Pair ? 2 : 0));
    }
    literals_.emplace(part, shared[kind]);
    parts.push_back(part);
  };
  reach(literal);
  for (size_t next = 0; next < parts.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    const Value part = parts[next];
    const Object& object = objects_[literals_.at(part).index];
    const std::span<const Value> items =
        jird_is_pair(part) ? std::span(&JIRD_CAR(part), 2)
                           : std::span(jird_vector_items(part), jird_vector_size(part));
    for (size_t i = 0; i < items.size(); ++i) {
      reach(items[i]);
      Type& field = object.fields[object.width != 0 ? i : 0]->slot.type;
      field = join(field, type_of_datum(items[i]));
    }
    if (object.length == nullptr) continue;
    Type& length = object.length->slot.type;
    length = join(length, type_of_datum(jird_fixnum(std::ssize(items))));
  }
}

Type Heap::of_floating(ValueId value) {
  Type type = Type::of_floating(program_, value);
  if (program_[value].makes_procedure()) {
    type.makers = made_by(value, Procedure, 0).makers;
  } else if (type.overlaps(Pair | Vector)) {
    const Value literal = program_.datums[program_[value].datum];
    describe_literal(literal);
    type.makers = type_of_datum(literal).makers;
  }
  return type;
}

// Contents.

std::span<Heap::Cell* const> Heap::cells_of(Maker maker, int64_t field) const {
  const Object& object = objects_[maker.index];
  if (field == kLength) return {&object.length, 1};
  if (field == kEveryField || object.width == 0) return object.fields;
  if (field >= std::ssize(object.fields)) return {};
  return std::span(object.fields).subspan(field, 1);
}

Heap::Cell& Heap::stray_stores(TypeBits kind, int64_t field) {
  Cell*& cell = stray_stores_[{kind, kind == Pair ? field : 0}];
  if (cell == nullptr) cell = add_cell(true);
  return *cell;
}

void Heap::put(Cell& cell, const Type& type) {
  if (!flow_.grow(cell.slot, type, cell.widens)) return;
  for (Cell* follower : cell.followers) put(*follower, cell.slot.type);
}

void Heap::follow(Cell& source, Cell& follower) {
  source.followers.push_back(&follower);
  put(follower, source.slot.type);
}

bool Heap::has_strangers(const Type& type, TypeBits kind) {
  return ((type.makers != nullptr ? type.makers->strangers : type.atoms) & kind) != 0;
}

Type Heap::load(const Type& object, TypeBits kind, int64_t field) {
  const Type unknown =
      has_strangers(object, kind) ? Type::of(field == kLength ? Length : Any) : Type();
  const MakerSet* set = makers_of(object, kind);
  if (set == nullptr) return unknown;
  Cell*& view = loads_[{set, field}];
  if (view == nullptr) {
    view = add_cell(false);
    for (const Maker maker : set->members) {
      for (Cell* cell : cells_of(maker, field)) {
        cell->followers.push_back(view);
        view->slot.type = join(view->slot.type, cell->slot.type);
      }
    }
  }
  return join(unknown, flow_.read_input(view->slot));
}

void Heap::store(const Type& object, TypeBits kind, int64_t field, const Type& value) {
  if (has_strangers(object, kind)) {
    escape(value);
    put(stray_stores(kind, field), value);
  }
  const MakerSet* set = makers_of(object, kind);
  if (set == nullptr) return;
  Cell*& sink = stores_[{set, field}];
  if (sink == nullptr) {
    sink = add_cell(true);
    for (const Maker maker : set->members) {
      for (Cell* cell : cells_of(maker, field)) follow(*sink, *cell);
    }
  }
  put(*sink, value);
}

// Escapes.

void Heap::escape(const Type& type) {
  if (type.makers == nullptr || !escaped_sets_.insert(type.makers).second) return;
  escaping_.insert(escaping_.end(), type.makers->members.begin(), type.makers->members.end());
}

void Heap::blame(const Type& type) {
  if (reveals_culprits_) {
    escape(type);
  } else if (type.makers != nullptr && blamed_sets_.insert(type.makers).second) {
    culprits_.insert(type.makers->members.begin(), type.makers->members.end());
  }
}

void Heap::reveal_culprits() {
  if (std::exchange(reveals_culprits_, true)) return;
  escaping_.insert(escaping_.end(), culprits_.begin(), culprits_.end());
}

void Heap::expect_any_store() {
  for (const TypeBits kind : {Pair, Vector, Box}) {
    for (const int64_t field : {0, 1}) put(stray_stores(kind, field), Type::of(Any));
  }
}

void Heap::open(FunctionId function) {
  FlowAnalysis::FunctionState& state = flow_.functions_[function];
  if (std::exchange(state.is_open, true)) return;
  const std::vector<ValueId>& params = program_.params(function);
  for (const ValueId param : params) {
    const bool is_rest = program_[function].has_rest && param == params.back();
    flow_.grow(flow_.values_[param], Type::of(is_rest ? List : Any), false);
  }
  flow_.let_leak(state.result);
  state.is_reached = true;
  flow_.enqueue(function);
}

void Heap::escape(Maker maker) {
  Object& object = objects_[maker.index];
  if (std::exchange(object.has_escaped, true)) return;
  if (maker.kind == Procedure) {
    for (const FunctionId clause : clauses_of(program_, object.value)) open(clause);
  }
  for (int64_t field = 0; field < std::ssize(object.fields); ++field) {
    flow_.let_leak(object.fields[field]->slot);
    follow(stray_stores(maker.kind, field), *object.fields[field]);
  }
}

bool Heap::spread_escapes() {
  for (bool found = false;; found = true) {
    std::vector<Maker> makers = sets_.take_dropped();
    makers.insert(makers.end(), escaping_.begin(), escaping_.end());
    escaping_.clear();
    if (makers.empty()) return found;
    for (const Maker maker : makers) escape(maker);
  }
}

}  // namespace jird::ir
