#include "frontend/types/arrows.h"

#include <algorithm>
#include <utility>

#include "frontend/module.h"
#include "frontend/types/type_store.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using enum TypeKind;

size_t positions(const ArrowType& arrow) { return arrow.required.size() + arrow.optional.size(); }

bool takes_key(const ArrowType& a, const ArrowType& b, const std::pair<std::string, TypeId>& key,
               const IsBelow& is_below) {
  for (const auto& [label, type] : a.keys) {
    if (label == key.first) return is_below(key.second, type);
  }
  // A keyword and its value are two more arguments to a procedure that has no keywords.
  return a.keys.empty() && a.rest && positions(a) <= b.required.size() &&
         is_below(TypeId::of(types::Keyword), *a.rest) && is_below(key.second, *a.rest);
}

bool fits(TypeTable& table, const ArrowType& a, const ArrowType& b, const IsBelow& is_below) {
  if (!a.takes(b.required.size()) || !a.takes(positions(b)) || (b.rest && !a.rest)) return false;
  const size_t count = b.rest ? std::max(positions(a), positions(b)) + 1 : positions(b);
  for (size_t i = 0; i < count; ++i) {
    if (!is_below(b.parameter(i), a.parameter(i))) return false;
  }
  return std::ranges::all_of(b.keys,
                             [&](const auto& key) { return takes_key(a, b, key, is_below); }) &&
         is_below(a.result, b.result) && are_effects_below(table, a.effects, b.effects, is_below);
}

}  // namespace

std::pair<TypeList, TypeId> split_effects(const TypeTable& table, TypeId effects) {
  if (table.kind(effects) != Effects) return {{}, effects};
  const TypeList children = table.node(effects).children;
  return {children.first(children.size() - 1), children.back()};
}

bool is_covariant(const TypeTable& table, const TypeNode& named, size_t position) {
  if (named.kind != Named || named.number != kDataType || position >= kMaxCovariant) return false;
  const std::optional<TypeId> declaration = facts_of(*named.binding).summary.type;
  return declaration && !declaration->is_atoms() &&
         (table.node(*declaration).number >> position & 1U) != 0;
}

TypeId ArrowType::parameter(size_t index) const {
  if (index < required.size()) return required[index];
  return index < positions(*this) ? optional[index - required.size()] : *rest;
}

TypeId TypeTable::arrow(const ArrowType& arrow) {
  std::vector<TypeId> children = arrow.required;
  for (const TypeId type : arrow.optional) children.push_back(intern({Optional, {type}}));
  auto keys = arrow.keys;
  std::ranges::sort(keys);
  for (const auto& [label, type] : keys) children.push_back(intern({Key, {type}, label}));
  if (arrow.rest) children.push_back(intern({Rest, {*arrow.rest}}));
  children.push_back(arrow.result);
  children.push_back(make_effects(*this, {arrow.effects}));
  return intern({Arrow, std::move(children)});
}

TypeId TypeTable::predicate(TypeId tested) { return intern({Predicate, {tested}}); }

ArrowType parts_of_arrow(const TypeTable& table, const TypeNode& node) {
  const size_t count = node.children.size() - 2;
  ArrowType arrow{.result = node.children[count], .effects = node.children.back()};
  for (const TypeId child : TypeList(node.children).first(count)) {
    switch (table.kind(child)) {
      case Optional:
        arrow.optional.push_back(table.node(child).children[0]);
        break;
      case Key:
        arrow.keys.emplace_back(table.node(child).label, table.node(child).children[0]);
        break;
      case Rest:
        arrow.rest = table.node(child).children[0];
        break;
      default:
        arrow.required.push_back(child);
    }
  }
  return arrow;
}

std::optional<ArrowType> TypeTable::as_arrow(TypeId type) const {
  if (kind(type) == Arrow) return parts_of_arrow(*this, node(type));
  if (kind(type) != Predicate) return std::nullopt;
  return ArrowType{.required = {kAnyType}, .result = TypeId::of(types::Boolean)};
}

bool is_arrow_below(TypeTable& table, TypeId a, TypeId b, const IsBelow& is_below) {
  if (table.kind(b) == Arrow) return fits(table, *table.as_arrow(a), *table.as_arrow(b), is_below);
  const TypeId left = table.node(a).children[0];
  const TypeId right = table.node(b).children[0];
  return table.kind(a) == Predicate && is_below(left, right) && is_below(right, left);
}

bool is_overload_below(TypeTable& table, TypeList arms, TypeId b, const IsBelow& is_below) {
  if (std::ranges::any_of(arms, [&](TypeId a) { return is_arrow_below(table, a, b, is_below); })) {
    return true;
  }
  if (arms.size() == 1 || table.kind(b) != Arrow) return false;
  std::vector<ArrowType> arrows;
  size_t longest = 0;
  for (const TypeId arm : arms) {
    longest = std::max(longest, positions(arrows.emplace_back(*table.as_arrow(arm))));
  }
  const ArrowType wanted = *table.as_arrow(b);
  const size_t last = wanted.rest ? std::max(longest + 1, positions(wanted)) : positions(wanted);
  ArrowType call{wanted.required, {}, wanted.keys, {}, wanted.result, wanted.effects};
  for (size_t count = wanted.required.size();; ++count) {
    if (count == last) call.rest = wanted.rest;
    const auto serves = [&](const ArrowType& arm) { return fits(table, arm, call, is_below); };
    if (std::ranges::none_of(arrows, serves)) return false;
    if (count == last) return true;
    call.required.push_back(wanted.parameter(count));
  }
}

bool are_effects_below(TypeTable& table, TypeId a, TypeId b, const IsBelow& is_below) {
  const auto [performed, tail] = split_effects(table, a);
  const auto [allowed, allowed_tail] = split_effects(table, b);
  std::vector<TypeId> missing;
  for (const TypeId effect : performed) {
    const auto allows = [&](TypeId other) {
      return are_named_alike(table, effect, other, is_below);
    };
    if (std::ranges::any_of(allowed, allows)) continue;
    // The innermost handler of an effect gets its operations, whatever their types.
    const ast::Variable* binding = table.node(effect).binding;
    const auto hides = [&](TypeId other) { return table.node(other).binding == binding; };
    if (binding != nullptr && std::ranges::any_of(allowed, hides)) return false;
    missing.push_back(effect);
  }
  missing.push_back(kNeverType);
  if (missing.size() > 1 && !is_below(make_effects(table, missing), allowed_tail)) return false;
  return tail == kNeverType || tail == allowed_tail || allowed_tail == kAnyType ||
         is_below(tail, b);
}

bool are_named_alike(TypeTable& table, TypeId a, TypeId b, const IsBelow& is_below) {
  const TypeNode& left = table.node(a);
  const TypeNode& right = table.node(b);
  if (left.kind != right.kind || left.label != right.label || left.binding != right.binding ||
      left.children.size() != right.children.size()) {
    return false;
  }
  for (size_t i = 0; i < left.children.size(); ++i) {
    if (!is_below(left.children[i], right.children[i])) return false;
    if (!is_covariant(table, left, i) && !is_below(right.children[i], left.children[i])) {
      return false;
    }
  }
  return true;
}

TypeId make_effects(TypeTable& table, std::vector<TypeId> children) {
  const TypeId tails = children.back();
  children.pop_back();
  TypeId tail = kNeverType;
  // A solved variable brings a union of rows.
  for (const TypeId member : table.members(tails)) {
    const auto [more, own_tail] = split_effects(table, member);
    children.insert(children.end(), more.begin(), more.end());
    if (own_tail != kNeverType) tail = tail == kNeverType || tail == own_tail ? own_tail : kAnyType;
  }
  if (children.empty()) return tail;
  sort_unique(children);
  children.push_back(tail);
  return table.intern({Effects, std::move(children)});
}

}  // namespace jird
