#include "middle/static/builtins.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "middle/emitter.h"
#include "middle/type.h"

namespace jird::statics {
namespace {

// Their results end in an argument, which may be anything, but a program may declare them lists.
constexpr auto kListBuilders =
    std::to_array<std::string_view>({"append", "append!", "append-map", "list-copy", "list-tail"});

struct SharedDatabase {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;

  std::optional<ir::Database> database;
};

std::optional<PrimId> primitive_of(const Callee& callee) {
  return callee.outside != nullptr ? callee.outside->open_coded : callee.primitive;
}

bool is_library_procedure(const Callee& callee, std::string_view name) {
  return callee.outside != nullptr && callee.outside->module->is_stdlib &&
         callee.outside->name == name;
}

// Gerbil's `raise` may return what a handler gives it, but a program is typed as if it did not.
bool is_raise(const Callee& callee) { return is_library_procedure(callee, "raise"); }

}  // namespace

ir::Database& database_of(Expander& x) {
  std::optional<ir::Database>& database = x.state<SharedDatabase>().database;
  return database ? *database : database.emplace(x.datums);
}

Builtins::Builtins(Expander& x) : x_(x), database_(database_of(x)), lattice_(x.datums.types()) {}

const ir::Entry* Builtins::find_entry(const Callee& callee) {
  return callee.outside != nullptr ? database_.find_entry(*callee.outside) : nullptr;
}

Estimate Builtins::literal(Datum datum) {
  return lattice_.of_builtin(TypeId::of(ir::atom_of(x_.datums[datum])));
}

std::optional<Estimate> Builtins::result_of(const Callee& callee, const ast::Call& call) {
  if (is_raise(callee)) return Estimate{};
  if (const ir::Entry* entry = find_entry(callee)) {
    if (std::ranges::count(kListBuilders, callee.outside->name) > 0) return kUndetermined;
    return lattice_.of_builtin(database_.result_of(*entry, call.args.size()));
  }
  const std::optional<PrimId> prim = callee.primitive ? callee.primitive : ir::open_coded(call);
  if (!prim) return std::nullopt;
  // Brackets stand for calls of `cons`.
  if (prim == PrimId::list && !call.args.empty())
    return lattice_.of_builtin(TypeId::of(types::Pair));
  return lattice_.of_builtin(TypeId::of(prim_info(*prim).result));
}

std::optional<TypeId> Builtins::tested_by(const Callee& callee) {
  const std::optional<PrimId> prim = primitive_of(callee);
  if (!prim) {
    const ir::Entry* entry = find_entry(callee);
    return entry != nullptr ? database_.tested_by(*entry) : std::nullopt;
  }
  if (prim == PrimId::list_p) return TypeId::of(types::List);
  const TypeBits tested = prim_info(*prim).tested;
  return tested != types::Never ? std::optional(TypeId::of(tested)) : std::nullopt;
}

bool Builtins::is_negation(const Callee& callee) {
  const std::optional<PrimId> prim = primitive_of(callee);
  return prim && prim_info(*prim).tested == types::False;
}

ast::Node* Builtins::applied_argument(const Callee& callee, const ast::Call& call) {
  if (call.args.size() < 2) return nullptr;
  if (callee.primitive == PrimId::apply || callee.primitive == PrimId::apply_values ||
      is_library_procedure(callee, "apply")) {
    return call.args[0];
  }
  return is_library_procedure(callee, "call-with-values") ? call.args[1] : nullptr;
}

}  // namespace jird::statics
