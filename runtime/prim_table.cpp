#include "runtime/prim_table.h"

#include <array>
#include <limits>
#include <map>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "runtime/foreign/rows.h"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

using namespace types;
using namespace prim_flags;

#define JIRD_UNWRAP(...) __VA_ARGS__

enum class Row : uint16_t {
#define JIRD_PRIM(id, ...) id,
#define JIRD_PREDICATE(id, ...) id,
#include "runtime/prims.def"
};

std::vector<Prim> make_prims() {
  std::vector<Prim> prims{
#define JIRD_PRIM(id, name, params, result, flags, doc) \
  {PrimId(Row::id), name, "jird_" #id, {JIRD_UNWRAP params}, result, flags, doc},
#define JIRD_PREDICATE(id, name, type, doc) \
  {PrimId(Row::id), name, "", {Any}, Boolean, Pure, doc, type},
#include "runtime/prims.def"
  };
#define JIRD_SPECIALIZE(generic, special) \
  prims[static_cast<size_t>(Row::generic)].specials.push_back(PrimId(Row::special));
#include "runtime/prims.def"
  return prims;
}

template <typename... Params>
jird_value call_body(jird_value (*body)(jird_vm*, Params...), jird_vm* vm,
                     std::span<const jird_value> args) {
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return body(vm, args[I]...);
  }(std::index_sequence_for<Params...>());
}

template <uint32_t Flags, auto* Body>
jird_value fold_with(jird_vm* vm, std::span<const jird_value> args) {
  if constexpr ((Flags & Folds) != 0) return call_body(Body, vm, args);
  return JIRD_FAILED;
}

constexpr auto kNamedTypes = std::to_array<NamedType>({
    {"boolean", Boolean, "a boolean"},
    {"char", Char, "a character"},
    {"fixnum", Fixnum, "a small exact integer"},
    {"natural", Natural, "a non-negative exact integer"},
    {"byte", Byte, "an exact integer from 0 to 255"},
    {"integer", Integer, "an exact integer"},
    {"flonum", Flonum, "an inexact real number"},
    {"real", Real, "a real number"},
    {"number", Number, "a number"},
    {"symbol", Symbol, "a symbol"},
    {"string", String, "a string"},
    {"bytevector", Bytevector, "a bytevector"},
    {"port", Port, "a port"},
    {"procedure", Procedure, "a procedure"},
    {"pair", Pair, "a pair"},
    {"list", List, "a list"},
    {"vector", Vector, "a vector"},
    {"record", Record, "a record"},
    {"error", Error, "an error object"},
    {"keyword", Keyword, "a keyword"},
    {"box", Box, "a box"},
    {"table", HashTable, "a hash table"},
    {"any", Any, "any value"},
});

std::map<ForeignRow, Prim> foreign_prims;
std::vector<const std::pair<const ForeignRow, Prim>*> added_rows;

}  // namespace

std::span<const Prim> all_prims() {
  static const std::vector<Prim> prims = make_prims();
  return prims;
}

const Prim& prim_info(PrimId id) {
  const std::span<const Prim> prims = all_prims();
  const auto position = static_cast<size_t>(id);
  return position < prims.size() ? prims[position] : added_rows[position - prims.size()]->second;
}

PrimId add_foreign_row(const ForeignRow& row) {
  const size_t position = all_prims().size() + added_rows.size();
  if (position > std::numeric_limits<uint16_t>::max()) {
    throw std::runtime_error("there are too many uses of `c-lambda`");
  }
  const auto [entry, is_new] = foreign_prims.try_emplace(row);
  if (is_new) {
    const uint32_t flags = Reads | Writes | Allocates | Foreign | (row.fails ? Fails : Pure);
    entry->second = {
        PrimId(position), "%c-lambda", entry->first.c_name, row.params, row.result, flags, ""};
    added_rows.push_back(&*entry);
  }
  return entry->second.id;
}

const ForeignRow& foreign_row(PrimId id) {
  return added_rows[static_cast<size_t>(id) - all_prims().size()]->first;
}

std::optional<PrimId> find_prim(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, PrimId> map;
    for (const Prim& prim : all_prims()) map.emplace(prim.name, prim.id);
    return map;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

jird_value fold_prim(jird_vm* vm, PrimId id, std::span<const jird_value> args) {
  switch (Row(id)) {
#define JIRD_PRIM(id, name, params, result, flags, doc) \
  case Row::id:                                         \
    return fold_with<flags, jird_##id>(vm, args);
#include "runtime/prims.def"
    default:
      return JIRD_FAILED;
  }
}

std::span<const NamedType> named_types() { return kNamedTypes; }

std::optional<TypeBits> find_type(std::string_view name) {
  for (const NamedType& type : kNamedTypes) {
    if (type.name == name) return type.bits;
  }
  return std::nullopt;
}

}  // namespace jird
