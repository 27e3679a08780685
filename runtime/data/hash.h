// Hash functions that agree with eq?, eqv? and equal?.
#pragma once

#include <cstdint>

#include "runtime/runtime.h"

namespace jird {

enum class Equivalence : uint8_t { Eq, Eqv, Equal };

// The low bit says whether it depends on an address, and so holds only until an object moves.
struct Hash {
  uint32_t bits;

  static constexpr Hash stable(uint64_t number) { return {static_cast<uint32_t>(number) << 1}; }
  [[nodiscard]] uint32_t number() const { return bits >> 1; }
  [[nodiscard]] bool is_of_address() const { return (bits & 1) != 0; }
};

// Neighbouring numbers keep neighbouring hashes, so that they are near in a table too.
constexpr uint64_t hash_word(Value v) { return (v >> 3) + (v >> 34) * 0x9E3779B1; }

// For a fixnum, a symbol or a keyword, which every equivalence takes alike.
inline bool has_simple_hash(Value v) { return jird_is_fixnum(v) || jird_is_symbolic(v); }
inline Hash simple_hash(Value v) {
  return Hash::stable(jird_is_fixnum(v) ? hash_word(v) : jird_fields(v)[1] >> 3);
}

// Whether the value is an object that has nothing to hash but its address.
bool goes_by_identity(Value v, Equivalence equivalence);

// Reads only the first few thousand parts of a structure.
Hash hash_value(Value v, Equivalence equivalence);
// The same, but an object that is compared by identity gives no more than its type.
Hash stable_hash(Value v, Equivalence equivalence);

}  // namespace jird
