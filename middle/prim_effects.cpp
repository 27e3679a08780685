#include "middle/prim_effects.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_map>

namespace jird::ir {
namespace {

// They change only ports, numbers or the runtime's own objects. Readers get their own state back.
constexpr auto kLooking = std::to_array<std::string_view>(
    {"%print", "%print-gerbil", "%read", "%read-gerbil", "%read-string", "%set-site!",
     "%set-element!", "%set-float-element!", "%numvector-copy!", "%numvector-fill!",
     "%table-remove!", "%table-clear!", "%seal-type!", "%make-opaque!", "%format",
     "%object->string", "%describe-type-error"});

constexpr auto kKeeping = std::to_array<std::string_view>(
    {"%set-root!", "%table-put!", "%set-table-field!", "%class-type", "%bind-method!",
     "%set-class-object!", "%cache-view-methods!", "%trace-raise", "%cell-set!", "%record-set!",
     "%mixin-set!", "%instance-set!", "call-with-current-continuation", "%apply", "%apply-values",
     "%serial-number"});

Handling handling_by_row(const Prim& prim) {
  const bool takes_holders =
      prim.params.empty() ? prim.has(prim_flags::Constructs) || prim.has(prim_flags::Intrinsic)
                          : std::ranges::any_of(prim.params, [](TypeBits param) {
                              return (param & kHolders) != 0;
                            });
  if (!takes_holders || (prim.result == types::Never && !prim.has(prim_flags::Control)))
    return Handling::Looks;
  if (prim.has(prim_flags::Writes) || prim.has(prim_flags::Control)) {
    return prim.id == PrimId::raise ? Handling::Keeps : Handling::Changes;
  }
  return (prim.result & (kHolders | types::Port)) != 0 ? Handling::Keeps : Handling::Looks;
}

}  // namespace

Handling handling_of(PrimId id) {
  static const auto exceptions = [] {
    std::unordered_map<PrimId, Handling> map;
    for (const Prim& prim : all_prims()) {
      if (std::ranges::count(kLooking, prim.name) != 0) map[prim.id] = Handling::Looks;
      if (std::ranges::count(kKeeping, prim.name) != 0) map[prim.id] = Handling::Keeps;
    }
    return map;
  }();
  const auto found = exceptions.find(id);
  return found != exceptions.end() ? found->second : handling_by_row(prim_info(id));
}

}  // namespace jird::ir
