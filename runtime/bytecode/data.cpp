// Instructions that move, make and test values.
#include "runtime/abi/core.h"
#include "runtime/bytecode/families.h"

namespace jird::bytecode {
namespace {

template <size_t Count>
JIRD_CODE(move) {
  Operands in = Operands::of(r0);
  move_cells<Count>(in);
  JIRD_RUN(in.end());
}

template <size_t Count>
JIRD_CODE(load) {
  Operands in = Operands::of(r0);
  load_slots<Count>(in, sp);
  JIRD_RUN(in.end());
}

template <size_t Count>
JIRD_CODE(save) {
  Operands in = Operands::of(r0);
  save_slots<Count>(in, sp);
  JIRD_RUN(in.end());
}

[[gnu::always_inline]] inline Value* fill_object(Operands& in, Value* hp, size_t words) {
  for (size_t i = 0; i != words; ++i) hp[i] = in.cell();
  const Value object = reinterpret_cast<Value>(hp) + in.word();
  in.cell() = object;
  return hp + words;
}

template <size_t Words>
JIRD_CODE(construct) {
  Operands in = Operands::of(r0);
  hp = fill_object(in, hp, Words);
  JIRD_RUN(in.end());
}

template <Test Shape>
[[gnu::always_inline]] inline bool passes(Operands& in, Value v) {
  const Word first = in.word();
  const Word second = in.word();
  if constexpr (Shape == Test::Bits) return (v & first) == second;
  if constexpr (Shape == Test::Kind) return jird_is_kind(v, static_cast<jird_kind>(first));
  return (first >> class_of(v) & 1) != 0;
}

template <Test Shape, bool Branches>
JIRD_CODE(test) {
  Operands in = Operands::of(r0);
  const Value result = jird_boolean(passes<Shape>(in, in.cell()));
  JIRD_RUN(in.yield<Branches>(result));
}

template <Test Shape>
constexpr Handlers kTestOf{test<Shape, false>, test<Shape, true>};

// Ends a check, whose last operand is its site.
#define JIRD_REQUIRE(condition, first, second) \
  if (!(condition)) [[unlikely]] {             \
    JIRD_FAULT(in.word(), first, second);      \
  }                                            \
  in.word();                                   \
  JIRD_RUN(in.end())

template <Test Shape>
JIRD_CODE(check) {
  Operands in = Operands::of(r0);
  const Value value = in.cell();
  JIRD_REQUIRE(passes<Shape>(in, value), value, 0);
}

template <size_t Count>
JIRD_CODE(read) {
  Operands in = Operands::of(r0);
  [[maybe_unused]] const Value object = in.cell();
  for (size_t i = 0; i != Count; ++i) {
    const Value value = *reinterpret_cast<const Value*>(object + in.word());
    in.cell() = value;
  }
  JIRD_RUN(in.end());
}

Value* field_of(Operands& in) {
  const Value object = in.cell();
  return reinterpret_cast<Value*>(object + in.word());
}

}  // namespace

constexpr ByCount<> kMove = JIRD_BY_COUNT(kBatch, move<N>);
constexpr ByCount<> kLoad = JIRD_BY_COUNT(kBatch, load<N>);
constexpr ByCount<> kSave = JIRD_BY_COUNT(kBatch, save<N>);
constexpr ByCount<> kRead = JIRD_BY_COUNT(kBatch, read<N>);
constexpr ByCount<8> kConstruct = JIRD_BY_COUNT(8, construct<N>);
constexpr std::array<Handlers, 3> kTest{kTestOf<Test::Bits>, kTestOf<Test::Kind>,
                                        kTestOf<Test::Classes>};
constexpr std::array<jird_code*, 3> kCheck{check<Test::Bits>, check<Test::Kind>,
                                           check<Test::Classes>};

JIRD_CODE(box) {
  Operands in = Operands::of(r0);
  const Value flonum = jird_flonum(vm, jird_double_of(in.cell()));
  JIRD_RUN(in.yield<false>(flonum));
}

JIRD_CODE(unbox) {
  Operands in = Operands::of(r0);
  const Word bits = jird_bits_of(jird_flonum_value(in.cell()));
  JIRD_RUN(in.yield<false>(bits));
}

JIRD_CODE(read_defined) {
  Operands in = Operands::of(r0);
  const Value value = *field_of(in);
  const Word site = in.word();
  if (value == JIRD_UNDEFINED) [[unlikely]] {
    JIRD_FAULT(site, 0, 0);
  }
  JIRD_RUN(in.yield<false>(value));
}

JIRD_CODE(write_field) {
  Operands in = Operands::of(r0);
  Value* field = field_of(in);
  jird_store(vm, field, in.cell());
  JIRD_RUN(in.end());
}

JIRD_CODE(take_address) {
  Operands in = Operands::of(r0);
  const Value object = reinterpret_cast<Value>(hp) + in.word();
  JIRD_RUN(in.yield<false>(object));
}

JIRD_CODE(construct_many) {
  Operands in = Operands::of(r0);
  hp = fill_object(in, hp, in.word());
  JIRD_RUN(in.end());
}

JIRD_CODE(check_record) {
  Operands in = Operands::of(r0);
  const auto [value, type] = in.values<2>();
  JIRD_REQUIRE(jird_is_instance(value, type), value, type);
}

JIRD_CODE(check_index) {
  Operands in = Operands::of(r0);
  const auto [index, length] = in.values<2>();
  JIRD_REQUIRE(JIRD_IS_INDEX(index, length), index, length);
}

JIRD_CODE(check_defined) {
  Operands in = Operands::of(r0);
  JIRD_REQUIRE(in.cell() != JIRD_UNDEFINED, 0, 0);
}

}  // namespace jird::bytecode
