// Every new row recompiles this file, so it has one handler for each signature, and not each row.
#include "backend/bytecode/bodies.h"

#include "backend/externals.h"
#include "runtime/abi/foreign_calls.h"
#include "runtime/bytecode/call_body.h"
#include "runtime/prim_bodies.h"

namespace jird::bytecode {
namespace {

using namespace prim_flags;

template <bool CanFail, typename Result, typename... Params>
constexpr jird_code* handler_for(Result (*)(Vm*, Params...)) {
  return call_by_address<CanFail, Result, Params...>;
}

template <uint32_t Flags, auto* Function>
Body make_body() {
  if constexpr ((Flags & (Constructs | Intrinsic)) != 0 || (Flags & Partial) == Partial) {
    return {};
  } else if constexpr ((Flags & External) != 0) {
    return {0, handler_for < (Flags & Fails) != 0 > (decltype(Function){})};
  } else if constexpr ((Flags & Control) != 0) {
    return {reinterpret_cast<Word>(Function)};
  } else {
    return {reinterpret_cast<Word>(Function), handler_for < (Flags & Fails) != 0 > (Function)};
  }
}

[[gnu::noinline]] Word run_entry(Vm* vm, const jird_foreign_entry& entry, Operands in) {
  std::array<Value, JIRD_MOST_FOREIGN_ARGUMENTS> args;
  for (size_t i = 0; i < entry.count; ++i) args[i] = in.cell();
  return entry.call(vm, args.data());
}

// As `call_by_address`, for the `jird_foreign_entry` of a `c-lambda`.
template <bool CanFail>
JIRD_CODE(call_entry) {
  Operands in = Operands::of(r0);
  const auto& entry = *reinterpret_cast<const jird_foreign_entry*>(in.word());
  const Word result = run_entry(vm, entry, in);
  for (size_t i = 0; i < entry.count; ++i) in.word();
  const Word site = CanFail ? in.word() : 0;
  if (CanFail && result == JIRD_FAILED) [[unlikely]] {
    JIRD_FAULT(site, 0, 0);
  }
  JIRD_RUN(in.yield<false>(result));
}

constexpr auto kMakers = std::to_array<Body (*)()>({
#define JIRD_PRIM(id, name, params, result, flags, doc) make_body<flags, jird_##id>,
#define JIRD_PREDICATE(...) nullptr,
#include "runtime/prims.def"
});

}  // namespace

Body body_of(PrimId id) {
  if (const Prim& prim = prim_info(id); prim.has(Foreign)) {
    return {reinterpret_cast<Word>(external_body(prim)),
            prim.has(Fails) ? call_entry<true> : call_entry<false>};
  }
  Body body = kMakers[static_cast<size_t>(id)]();
  if (const Prim& prim = prim_info(id); prim.has(External)) {
    body.address = reinterpret_cast<Word>(external_body(prim));
  }
  return body;
}

}  // namespace jird::bytecode
