// Calls the body of a primitive on the contents of cells.
#pragma once

#include <bit>
#include <utility>

#include "runtime/bytecode/instruction.h"

namespace jird::bytecode {

template <typename Result, typename... Params>
[[gnu::always_inline]] inline Word call_body(Result (*body)(Vm*, Params...), Vm* vm,
                                             const std::array<Word, sizeof...(Params)>& args) {
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return std::bit_cast<Word>(body(vm, std::bit_cast<Params>(args[I])...));
  }(std::index_sequence_for<Params...>());
}

// The handler for any body of this signature: body, each ARGUMENT, a site if it `Fails`, TO.
template <bool Fails, typename Result, typename... Params>
JIRD_CODE(call_by_address) {
  Operands in = Operands::of(r0);
  auto* body = reinterpret_cast<Result (*)(Vm*, Params...)>(in.word());
  const Word result = call_body(body, vm, in.values<sizeof...(Params)>());
  const Word site = Fails ? in.word() : 0;
  if (Fails && result == JIRD_FAILED) [[unlikely]] {
    JIRD_FAULT(site, 0, 0);
  }
  JIRD_RUN(in.yield<false>(result));
}

}  // namespace jird::bytecode
