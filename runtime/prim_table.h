// The rows of prims.def as data, for the compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/abi/vm.h"
#include "runtime/prim_types.h"

namespace jird {

// The position of a row. `find_prim` gives those that have no name here.
enum class PrimId : uint16_t {
#define JIRD_ROWS "runtime/prims/named.def"
#define JIRD_PRIM(id, ...) id,
#define JIRD_PREDICATE(id, ...) id,
#include "runtime/prims.def"
#undef JIRD_ROWS
};

struct Prim {
  PrimId id;
  std::string_view name;
  std::string_view c_name;
  std::vector<TypeBits> params;
  TypeBits result;
  uint32_t flags;
  std::string_view doc;
  TypeBits tested = types::Never;  // for a predicate
  std::vector<PrimId> specials = {};

  [[nodiscard]] bool has(uint32_t flag) const { return (flags & flag) == flag; }
};

std::span<const Prim> all_prims();
const Prim& prim_info(PrimId id);
std::optional<PrimId> find_prim(std::string_view name);

// Runs a primitive that has the `Folds` flag on arguments of its parameter types.
jird_value fold_prim(jird_vm* vm, PrimId id, std::span<const jird_value> args);

// A type with a name. A contract spells it with a colon in front: `(s : :string)`.
struct NamedType {
  std::string_view name;
  TypeBits bits;
  std::string_view description;  // "a string"
};
std::span<const NamedType> named_types();
std::optional<TypeBits> find_type(std::string_view name);

}  // namespace jird
