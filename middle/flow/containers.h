// What the primitives on pairs, lists, vectors, boxes and multiple values do to a `Heap`.
#pragma once

#include <optional>
#include <span>

#include "middle/flow/heap.h"

namespace jird::ir {

// The result of the instruction `id`, or nothing if its primitive is none of those.
std::optional<Type> apply_container_prim(Heap& heap, ValueId id, PrimId prim,
                                         std::span<const Type> args);

Type elements_of(Heap& heap, const Type& list);
// A list of any length that a value makes.
Type new_list(Heap& heap, ValueId maker, const Type& elements,
              const Type& end = Type::of(types::Null));

}  // namespace jird::ir
