// Supertypes that are small, so that the analysis of a loop ends.
#include <algorithm>

#include "frontend/types/classes.h"
#include "frontend/types/emptiness.h"

namespace jird {
namespace {

using enum TypeKind;

constexpr uint32_t kSmallSize = 100;
constexpr int kCoarseDepth = 3;
constexpr size_t kCoarseWidth = 8;

// Merges all that a type says of each atom into one shape. Finitely many types come out of it.
class Coarsener {
 public:
  explicit Coarsener(TypeTable& table) : table_(table) {}

  TypeId visit(TypeId type, int depth) {
    if (type.is_atoms()) return type;
    const TypeBits atoms = table_.atoms(type);
    constexpr TypeBits kShaped =
        types::Pair | types::Vector | types::Box | types::Values | types::Record | types::Procedure;
    std::vector<TypeId> members{TypeId::of(atoms & ~kShaped)};
    for (TypeBits left = atoms & kShaped; left != 0; left &= left - 1) {
      const TypeId atom{left & -left};
      const TypeId part = table_.refine(type, atom);
      members.push_back(part.is_atoms() ? part : merge(part, atom, depth).value_or(atom));
    }
    return table_.join(members);
  }

 private:
  std::optional<TypeId> merge(TypeId type, TypeId atom, int depth) {
    if (atom.raw == types::Record) return merge_classes(type);
    if (depth == 0) return std::nullopt;
    const auto inner = [&](TypeId part) { return visit(part, depth - 1); };
    switch (atom.raw) {
      case types::Pair:
        if (is_subset(table_, type, table_.list_of(kAnyType)) && !is_short_list(type)) {
          const TypeId element = inner(table_.list_element(type));
          return table_.pair(element, table_.list_of(element));
        }
        return merge_pairs(type, depth);
      case types::Box:
        return table_.box(inner(table_.box_content(type)));
      case types::Vector:
        if (const size_t length = table_.vector_length(type).value_or(-1); length <= kCoarseWidth) {
          return table_.vector(
              each(length, [&](size_t i) { return inner(table_.vector_element(type, i)); }));
        }
        return table_.vector_of(inner(table_.vector_element(type)));
      case types::Values:
        if (const std::optional<size_t> count = table_.value_count(type)) {
          return table_.values(
              each(*count, [&](size_t i) { return inner(table_.nth_value(type, i)); }));
        }
        return std::nullopt;
      default: {
        const bool is_plain =
            table_.kind(type) != Or && table_.store().facts(type).size <= kSmallSize;
        return is_plain && table_.store().facts(type).depth <= kCoarseDepth ? std::optional(type)
                                                                            : std::nullopt;
      }
    }
  }

  bool is_short_list(TypeId type) { return table_.list_length(type).value_or(-1) <= kCoarseWidth; }

  TypeId merge_pairs(TypeId type, int depth) {
    const TypeId rest = table_.cdr(type);
    // The elements of a short list are all at one depth.
    return table_.pair(visit(table_.car(type), depth - 1),
                       visit(rest, is_short_list(type) ? depth : depth - 1));
  }

  std::optional<TypeId> merge_classes(TypeId type) {
    const std::vector<TypeId> members = table_.members(type);
    const bool are_few_classes =
        members.size() <= kCoarseWidth &&
        std::ranges::all_of(members, [&](TypeId member) { return is_class(table_.kind(member)); });
    return are_few_classes ? type : table_.class_of(type);
  }

  template <typename Part>
  static std::vector<TypeId> each(size_t count, Part part) {
    std::vector<TypeId> parts(count);
    for (size_t i = 0; i < count; ++i) parts[i] = part(i);
    return parts;
  }

  TypeTable& table_;
};

// As deep as still leaves it small.
TypeId coarsen(TypeTable& table, TypeId type) {
  for (int depth = kCoarseDepth;; --depth) {
    const TypeId coarse = Coarsener(table).visit(type, depth);
    if (depth == 0 || table.store().facts(coarse).size <= kSmallSize) return coarse;
  }
}

}  // namespace

TypeId TypeTable::bounded(TypeId type) {
  return store_->facts(type).size <= kSmallSize ? type : coarsen(*this, type);
}

TypeId TypeTable::widen(TypeId old, TypeId added) {
  if (old == kNeverType) return bounded(added);
  if (is_subset(*this, added, old)) return old;
  const TypeId both = join(old, added);
  if (both.is_atoms()) return both;
  return remembered(*store_, store_->widened, both.raw, [&] { return coarsen(*this, both); });
}

}  // namespace jird
