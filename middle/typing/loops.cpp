// The items of `for` and its kin. They come out of loop variables, which have the type `?`, so
// stdlib/std/iter/loops.ss wraps each in a `let` whose names say what it comes from.
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

// Of the numbers from a start by a step, up to any end.
TypeBits counted_atoms(TypeBits start, TypeBits step, TypeBits end) {
  const auto is_within = [](TypeBits atoms, TypeBits all) { return (atoms & ~all) == 0; };
  if (is_within(step, types::Integer) && is_within(start | end, types::Fixnum))
    return types::Fixnum;
  if (is_within(start, types::Flonum) && is_within(step, types::Real)) return types::Flonum;
  if (is_within(start | step, types::Integer)) return types::Integer;
  return is_within(start | step, types::Real) ? types::Real : types::Number;
}

}  // namespace

// `?` unless the source is a built-in container.
TypeId Typer::item_type(TypeId source) {
  std::vector<TypeId> items;
  for (const TypeId member : table_.members(bounds_.settle(source))) {
    const TypeBits atoms = table_.atoms(member);
    if (table_.kind(member) == TypeKind::Named && atoms == types::HashTable) {
      items.push_back(table_.values(table_.node(member).children));
      continue;
    }
    if ((atoms & ~(types::List | types::Vector | types::String | types::Bytevector)) != 0) {
      return unknown_;
    }
    items.push_back(table_.list_element(member));
    items.push_back(table_.vector_element(member));
    if ((atoms & types::String) != 0) items.push_back(TypeId::of(types::Char));
    if ((atoms & types::Bytevector) != 0) items.push_back(TypeId::of(types::Fixnum));
  }
  const TypeId item = table_.join(items);
  return item == kNeverType || is_unknown(table_, item) ? unknown_ : item;
}

std::optional<TypeId> Typer::check_loop_part(Node& node, const ast::Scope& scope,
                                             const Want& want) {
  if (scope.bindings.empty() || scope.bindings[0].variable == nullptr) return std::nullopt;
  const std::string& name = scope.bindings[0].variable->name;
  const auto operand = [&](size_t i) { return bounds_.settle(infer(*scope.bindings[i].value)); };
  if (name == "%loop-source") {
    infer(*scope.body);
    return conclude(node, obtain(node, item_type(operand(0)), {}), want);
  }
  if (name == "%loop-start" && scope.bindings.size() == 3) {
    infer(*scope.body);
    const TypeId start = operand(0);
    const TypeId step = operand(1);
    const TypeBits atoms =
        counted_atoms(table_.atoms(start), table_.atoms(step), table_.atoms(operand(2)));
    const bool is_known = !is_unknown(table_, start) && !is_unknown(table_, step);
    return conclude(node, is_known ? TypeId::of(atoms) : unknown_, want);
  }
  if (name == "%loop-collection") {
    const TypeId expected = expected_type(want);
    const TypeId item = is_unknown(table_, expected) ? kNeverType : table_.list_element(expected);
    collections_.push_back({{item == kNeverType ? kAnyType : item, want.origin}});
    infer(*scope.body);
    const TypeId found = collections_.back().found;
    collections_.pop_back();
    return conclude(node, table_.list_of(found), want);
  }
  if (name != "%loop-collected" || collections_.empty()) return std::nullopt;
  const TypeId item = check(*scope.body, collections_.back().wanted);
  collections_.back().found = item;
  return conclude(node, item, want);
}

}  // namespace jird::typing
