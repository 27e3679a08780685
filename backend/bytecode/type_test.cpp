#include "backend/bytecode/type_test.h"

#include <bit>

#include "middle/type.h"

namespace jird::bytecode {
namespace {

using namespace types;

constexpr int kClassCount = 64;

// Asks `atom_of` about one value of each class, so that the two cannot disagree.
std::array<TypeBits, kClassCount> find_atoms() {
  std::array<TypeBits, kClassCount> atoms{};
  std::array<Value, 4> object{};
  const auto note = [&](Value sample) { atoms[class_of(sample)] = ir::atom_of(sample); };
  const auto address = reinterpret_cast<Value>(object.data());
  note(jird_char('a'));
  for (Value tag = 0; tag < JIRD_TAG_OBJECT; ++tag) {
    if (tag != JIRD_TAG_IMMEDIATE) note(address + tag);
  }
  for (Value i = 0; i < kFirstKindClass - kFirstImmediateClass; ++i) note(i << 4 | JIRD_FALSE);
  for (int kind = 0; kind < kClassCount - kFirstKindClass; ++kind) {
    object[0] = JIRD_HEADER(kind, 0);
    note(address + JIRD_TAG_OBJECT);
  }
  return atoms;
}

Word classes_in(TypeBits type) {
  static const std::array<TypeBits, kClassCount> atoms = find_atoms();
  Word classes = 0;
  for (int i = 0; i < kClassCount; ++i) classes |= (atoms[i] & type) != 0 ? Word{1} << i : 0;
  return classes;
}

}  // namespace

TypeTest type_test(TypeBits tested, TypeBits known) {
  constexpr Word kTagMask = 7;
  constexpr Word kByteMask = 0xFF;
  if ((tested & Byte) == Byte) return {Test::Bits, ~jird_fixnum(UINT8_MAX)};
  if ((tested & Natural) == Natural) return {Test::Bits, Word{1} << 63 | kTagMask};
  const Word classes = classes_in(tested & known & Any);
  if (!std::has_single_bit(classes)) return {Test::Classes, classes};
  const Word only = std::countr_zero(classes);
  if (only >= kFirstKindClass) return {Test::Kind, only - kFirstKindClass};
  if (only >= kFirstImmediateClass) {
    return {Test::Bits, kByteMask, (only - kFirstImmediateClass) << 4 | JIRD_FALSE};
  }
  if (only == JIRD_TAG_IMMEDIATE) return {Test::Bits, kByteMask, JIRD_CHAR_MARK};
  return {Test::Bits, kTagMask, only};
}

}  // namespace jird::bytecode
