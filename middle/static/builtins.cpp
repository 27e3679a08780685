#include "middle/static/builtins.h"

#include "middle/emitter.h"
#include "middle/type.h"

namespace jird::statics {
namespace {

std::optional<PrimId> primitive_of(const Callee& callee) {
  return callee.outside != nullptr ? callee.outside->open_coded : callee.primitive;
}

// Gerbil's `raise` may return what a handler gives it, but a program is typed as if it did not.
bool is_raise(const ast::Variable* variable) {
  return variable != nullptr && variable->module->is_stdlib && variable->name == "raise";
}

}  // namespace

Estimate Builtins::literal(Datum datum) {
  return lattice_.of_builtin(TypeId::of(ir::atom_of(datums_[datum])));
}

std::optional<Estimate> Builtins::result_of(const Callee& callee, const ast::Call& call) {
  if (is_raise(callee.outside)) return Estimate{};
  const std::optional<PrimId> prim = callee.primitive ? callee.primitive : ir::open_coded(call);
  if (!prim) return std::nullopt;
  return lattice_.of_builtin(TypeId::of(prim_info(*prim).result));
}

std::optional<TypeId> Builtins::tested_by(const Callee& callee) {
  const std::optional<PrimId> prim = primitive_of(callee);
  if (!prim) return std::nullopt;
  if (prim == PrimId::list_p) return TypeId::of(types::List);
  const TypeBits tested = prim_info(*prim).tested;
  return tested != types::Never ? std::optional(TypeId::of(tested)) : std::nullopt;
}

bool Builtins::is_negation(const Callee& callee) {
  const std::optional<PrimId> prim = primitive_of(callee);
  return prim && prim_info(*prim).tested == types::False;
}

}  // namespace jird::statics
