// The normal form of each kind of node, given children in normal form.
#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "frontend/types/arrows.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/rows.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using enum TypeKind;

constexpr uint32_t kMaxApplicationDepth = 100;
constexpr uint32_t kMaxApplications = 5000;

TypeId within_limits(TypeTable& table, TypeId type) {
  const TypeFacts facts = table.store().facts(type);
  const bool fits = facts.depth < kMaxTypeDepth && facts.size < kMaxTypeSize;
  return fits ? type : TypeId::of(facts.may);
}

TypeId container(TypeTable& table, TypeKind kind, TypeList parts) {
  TypeNode node{kind};
  for (const TypeId part : parts) node.children.push_back(within_limits(table, part));
  return table.make(std::move(node));
}

TypeId make_container(TypeTable& table, TypeNode node) {
  const auto all_are = [&](TypeId type) {
    return std::ranges::all_of(node.children, [&](TypeId child) { return child == type; });
  };
  if (std::ranges::find(node.children, kNeverType) != node.children.end()) {
    if (node.kind == ListOf) return TypeId::of(types::Null);
    return node.kind == VectorOf ? table.intern({Vector}) : kNeverType;
  }
  if (node.kind == Values && node.children.size() == 1) return node.children[0];
  if (node.kind == Pair && all_are(kAnyType)) return TypeId::of(types::Pair);
  if (node.kind == VectorOf && all_are(kAnyType)) return TypeId::of(types::Vector);
  if (node.kind == Box && all_are(kAnyType)) return TypeId::of(types::Box);
  return table.intern(std::move(node));
}

// A `Where` or a `Cap`. Those around one base nest in the order of their names.
TypeId make_tagged(TypeTable& table, TypeNode node) {
  const TypeId base = node.children[0];
  if (is_subset(table, base, table.intern({node.kind, {kAnyType}, node.label, node.binding}))) {
    return base;
  }
  if (table.kind(base) == Where || table.kind(base) == Cap) {
    TypeNode inner = table.node(base);
    if (std::tie(node.kind, node.label) < std::tie(inner.kind, inner.label)) {
      node.children = inner.children;
      inner.children = {make_tagged(table, std::move(node))};
      return table.intern(std::move(inner));
    }
  }
  const TypeId type = table.intern(std::move(node));
  return is_subset(table, type, kNeverType) ? kNeverType : type;
}

TypeId make_qualified(TypeTable& table, std::vector<TypeId> children) {
  TypeId body = children.back();
  children.pop_back();
  if (table.kind(body) == Qualified) {
    const std::vector<TypeId>& inner = table.node(body).children;
    children.insert(children.end(), inner.begin(), inner.end() - 1);
    body = inner.back();
  }
  if (children.empty()) return body;
  sort_unique(children);
  children.push_back(body);
  return table.intern({Qualified, std::move(children)});
}

TypeId reduce(TypeTable& table, TypeId function, TypeList arguments) {
  const size_t count = binder_count(table.node(function));
  if (count != arguments.size()) {
    throw TypeFault{fmt::format("`{}` takes {} argument{}, not {}", table.print(function), count,
                                count == 1 ? "" : "s", arguments.size())};
  }
  TypeStore& store = table.store();
  const uint32_t outer = store.application_depth;
  if (outer == 0) store.applications = 0;
  if (outer > kMaxApplicationDepth || ++store.applications > kMaxApplications) {
    throw TypeFault{"this application of a type takes too long to reduce"};
  }
  const auto restore = [&](uint32_t* depth) { *depth = outer; };
  const std::unique_ptr<uint32_t, decltype(restore)> level(&++store.application_depth, restore);
  return check_written_size(table, table.open(function, arguments));
}

TypeId make_application(TypeTable& table, TypeNode node) {
  const TypeId function = node.children[0];
  const TypeList arguments = TypeList(node.children).subspan(1);
  if (table.kind(function) == Lambda) return reduce(table, function, arguments);
  if (table.kind(function) == Variable || table.kind(function) == Apply) {
    return table.intern(std::move(node));
  }
  if (table.kind(function) == Unknown || function == kNeverType) return function;
  // The bare name of a container stands for its constructor too.
  TypeNode applied{Atoms};
  if (function == TypeId::of(types::Pair) && arguments.size() == 2) applied.kind = Pair;
  if (function == TypeId::of(types::Box) && arguments.size() == 1) applied.kind = Box;
  if (function == TypeId::of(types::Vector)) applied.kind = Vector;
  if (function == table.list_of(kAnyType)) return table.list(arguments);
  if (table.kind(function) == Named && table.node(function).children.empty()) {
    applied = table.node(function);
  }
  if (applied.kind == Atoms) {
    throw TypeFault{fmt::format("`{}` does not take these arguments", table.print(function))};
  }
  applied.children.assign(arguments.begin(), arguments.end());
  return table.make(std::move(applied));
}

}  // namespace

TypeId check_written_size(TypeTable& table, TypeId type) {
  const TypeFacts facts = table.store().facts(type);
  if (facts.depth > kMaxWrittenDepth) throw TypeFault{"this type nests too deeply"};
  if (facts.size > kMaxWrittenSize) throw TypeFault{"this type is too large"};
  return type;
}

void check_complete(TypeTable& table, TypeId type) {
  if (table.kind(type) != Lambda) return;
  throw TypeFault{fmt::format("`{}` needs arguments to be a type", table.print(type))};
}

TypeId TypeTable::make(TypeNode node) {
  if (node.kind == Apply) return make_application(*this, std::move(node));
  if (node.kind != Named) {
    for (const TypeId child : node.children) check_complete(*this, child);
  }
  switch (node.kind) {
    case Or:
      return join(node.children);
    case And: {
      TypeId all = node.children.empty() ? kAnyType : node.children[0];
      for (const TypeId member : node.children) all = refine(all, member);
      return all;
    }
    case Not:
      return complement(node.children[0]);
    case Pair:
    case ListOf:
    case Vector:
    case VectorOf:
    case Box:
    case Values:
      return make_container(*this, std::move(node));
    case Record:
    case Variant:
      return make_row(*this, node.kind, row_of(*this, node));
    case Arrow:
      return arrow(parts_of_arrow(*this, node));
    case Effects:
      return make_effects(*this, std::move(node.children));
    case Qualified:
      return make_qualified(*this, std::move(node.children));
    case Where:
    case Cap:
      return make_tagged(*this, std::move(node));
    case Linear:
    case Unused:
      if (node.children[0] == kNeverType || kind(node.children[0]) == node.kind) {
        return node.children[0];
      }
      [[fallthrough]];
    default:
      return intern(std::move(node));
  }
}

TypeId TypeTable::pair(TypeId car, TypeId cdr) { return container(*this, Pair, {{car, cdr}}); }
TypeId TypeTable::list_of(TypeId element) { return container(*this, ListOf, {&element, 1}); }
TypeId TypeTable::vector(TypeList elements) { return container(*this, Vector, elements); }
TypeId TypeTable::vector_of(TypeId element) { return container(*this, VectorOf, {&element, 1}); }
TypeId TypeTable::box(TypeId content) { return container(*this, Box, {&content, 1}); }
TypeId TypeTable::values(TypeList values) { return container(*this, Values, values); }
TypeId TypeTable::unknown() { return intern({Unknown}); }

TypeId TypeTable::list(TypeList elements, TypeId tail) {
  for (size_t i = elements.size(); i-- > 0;) tail = pair(elements[i], tail);
  return tail;
}

}  // namespace jird
