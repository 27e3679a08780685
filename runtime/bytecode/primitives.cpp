// A handler for each row of prims/named.def, with its body and its specials inlined.
#include <optional>

#include "runtime/bytecode/call_body.h"
#include "runtime/bytecode/handlers.h"
#include "runtime/prim_table.h"
#include "runtime/prims.h"

namespace jird::bytecode {
namespace {

using namespace types;
using namespace prim_flags;

template <uint32_t Flags, TypeBits Result, TypeBits... Params>
struct Signature {
  static constexpr std::array<TypeBits, sizeof...(Params)> kParams{Params...};
  static constexpr TypeBits kResult = Result;
  static constexpr bool has(uint32_t flag) { return (Flags & flag) == flag; }
};

template <PrimId Id>
struct Row;
#define JIRD_ROWS "runtime/prims/named.def"
#define JIRD_PRIM(id, name, params, result, flags, doc)                       \
  template <>                                                                 \
  struct Row<PrimId::id> : Signature<flags, result JIRD_AFTER_COMMA params> { \
    [[maybe_unused]] static constexpr auto* kBody = jird_##id;                \
  };
#include "runtime/prims.def"

constexpr std::optional<PrimId> nth_special(PrimId id, size_t position) {
#define JIRD_SPECIALIZE(generic, special) \
  if (id == PrimId::generic && position-- == 0) return PrimId::special;
#include "runtime/prims.def"
  return std::nullopt;
}

// A special that wants a type without a quick test is never tried, which is only slower.
template <typename Generic, typename Special, size_t I>
[[gnu::always_inline]] inline bool suits(Word argument) {
  constexpr TypeBits kWanted = Special::kParams[I];
  if (kWanted == Generic::kParams[I] && !Generic::has(SelfChecks)) return true;
  if (kWanted == Fixnum) return jird_is_fixnum(argument);
  return kWanted == Double && jird_is_self_tagged(argument);
}

template <typename Generic, typename Special, size_t I>
[[gnu::always_inline]] inline auto convert(Word argument) {
  if constexpr (Special::kParams[I] != Double) {
    return argument;
  } else {
    return Generic::kParams[I] == Double ? jird_double_of(argument)
                                         : jird_self_tagged_value(argument);
  }
}

template <typename Generic, typename Special, size_t... I>
[[gnu::always_inline]] inline bool attempt(Vm* vm, const Word* args, Word& result,
                                           std::index_sequence<I...>) {
  if (!(JIRD_LIKELY((suits<Generic, Special, I>(args[I]))) && ...)) return false;
  prim_signature::CType<Special::kResult> own;
  if constexpr (Special::has(Partial)) {
    if (!Special::kBody(vm, convert<Generic, Special, I>(args[I])..., &own)) [[unlikely]]
      return false;
  } else {
    own = Special::kBody(vm, convert<Generic, Special, I>(args[I])...);
  }
  if constexpr (Special::kResult == Double && Generic::kResult != Double) {
    result = jird_flonum(vm, own);
  } else {
    result = std::bit_cast<Word>(own);
  }
  return true;
}

template <PrimId Id, size_t Position = 0>
[[gnu::always_inline]] inline bool attempt_specials(Vm* vm, const Word* args, Word& result) {
  if constexpr (constexpr auto kSpecial = nth_special(Id, Position); kSpecial.has_value()) {
    return JIRD_LIKELY((attempt<Row<Id>, Row<*kSpecial>>(
               vm, args, result, std::make_index_sequence<Row<Id>::kParams.size()>()))) ||
           attempt_specials<Id, Position + 1>(vm, args, result);
  }
  return false;
}

template <typename Prim>
constexpr bool kTakesTaggedFirst =
    !Prim::kParams.empty() && (Prim::kParams[0] == Pair || Prim::kParams[0] == Vector);

template <PrimId Id, bool Branches, bool Checks = false>
JIRD_CODE(run) {
  using Prim = Row<Id>;
  Operands in = Operands::of(r0);
  const Word check = Checks ? in.word() : 0;
  const auto args = in.values<Prim::kParams.size()>();
  if constexpr (Checks) {
    if (!(Prim::kParams[0] == Pair ? jird_is_pair(args[0]) : jird_is_vector(args[0])))
        [[unlikely]] {
      JIRD_FAULT(check, args[0], 0);
    }
  }
  Operands at_site = in;
  if (Prim::has(Fails)) in.word();
  if (Word result = 0; attempt_specials<Id>(vm, args.data(), result)) {
    JIRD_RUN(in.yield<Branches>(result));
  }
  const Word result = call_body(Prim::kBody, vm, args);
  if (Prim::has(Fails) && result == JIRD_FAILED) [[unlikely]] {
    JIRD_FAULT(at_site.word(), 0, 0);
  }
  JIRD_RUN(in.yield<Branches>(result));
}

template <PrimId Id>
constexpr Handlers make_handlers() {
  using Prim = Row<Id>;
  if constexpr (Prim::has(Constructs) || Prim::has(Control) || Prim::has(Intrinsic) ||
                Prim::has(Partial) || Prim::has(Hosted)) {
    return {};
  } else if constexpr (Prim::kResult == Boolean) {
    return {run<Id, false>, run<Id, true>};
  } else if constexpr (Prim::has(Inline) && kTakesTaggedFirst<Prim>) {
    return {.to_cell = run<Id, false>, .checking = run<Id, false, true>};
  } else {
    return {run<Id, false>};
  }
}

constexpr auto kHandlers = std::to_array<Handlers>({
#define JIRD_PRIM(id, ...) make_handlers<PrimId::id>(),
#define JIRD_PREDICATE(...) {},
#include "runtime/prims.def"
});

}  // namespace

Handlers handlers_of(PrimId id) {
  const auto position = static_cast<size_t>(id);
  return position < kHandlers.size() ? kHandlers[position] : Handlers();
}

}  // namespace jird::bytecode
