#include "frontend/types/well_formed.h"

#include <algorithm>

namespace jird {

bool is_well_formed(const TypeTable& table, const TypeNode& node) {
  using enum TypeKind;
  const TypeList parts = node.children;
  const auto have_tail_after = [&](TypeKind kind) {
    return !parts.empty() && std::ranges::all_of(parts.first(parts.size() - 1), [&](TypeId part) {
      return table.kind(part) == kind;
    });
  };
  switch (node.kind) {
    case Atoms:
      return false;
    case Unknown:
    case Bound:
      return parts.empty();
    case Vector:
    case Values:
    case Named:
      return true;
    case Or:
    case And:
    case Forall:
    case Exists:
    case Lambda:
    case Apply:
      return !parts.empty();
    case Pair:
      return parts.size() == 2;
    case Class:
      return std::ranges::all_of(
          parts, [&](TypeId part) { return part.is_atoms() || table.kind(part) == Class; });
    case Exact:
      return parts.size() == 1 && table.kind(parts[0]) == Class;
    case Record:
    case Variant:
      return have_tail_after(Field);
    case Effects:
      return have_tail_after(Named);
    case Arrow:
    case Qualified:
      return parts.size() >= 2;
    case Handler:
      return parts.size() == 4 && !parts[0].is_atoms();
    default:
      return parts.size() == 1;
  }
}

}  // namespace jird
