// Random numbers, by xoshiro256++ (Blackman and Vigna). A generator's state is a bytevector.
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>

#include "runtime/data/range.h"
#include "runtime/io/port_view.h"
#include "runtime/numbers/integer.h"

#define JIRD_ROWS "runtime/prims/prelude/numbers.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

constexpr size_t kStateBytes = 4 * sizeof(uint64_t);

uint64_t next_word(Value state) {
  uint64_t* s = jird_fields(state);
  const uint64_t result = std::rotl(s[0] + s[3], 23) + s[0];
  const uint64_t shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = std::rotl(s[3], 45);
  return result;
}

// SplitMix64, which takes similar seeds to unrelated words.
uint64_t scramble(uint64_t seed) {
  uint64_t z = seed + 0x9E3779B97F4A7C15;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

// The high half of a product, without the few that would favour some results (Lemire, 2019).
uint64_t word_below(Value state, uint64_t limit) {
  for (;;) {
    const auto product = static_cast<unsigned __int128>(next_word(state)) * limit;
    const auto low = static_cast<uint64_t>(product);
    if (low >= limit || low >= -limit % limit) return product >> limbs::kBits;
  }
}

}  // namespace

Value jird_seeded_state(Vm* vm, Value first, Value second) {
  const Value state = allocate_bytes(vm, JIRD_BYTEVECTOR, kStateBytes);
  uint64_t* s = jird_fields(state);
  s[0] = scramble(first);
  s[1] = scramble(s[0] ^ second);
  s[2] = scramble(s[1]);
  s[3] = scramble(s[2]);
  return state;
}

Value jird_unpredictable_state(Vm* vm) {
  const Value state = allocate_bytes(vm, JIRD_BYTEVECTOR, kStateBytes);
  if (getentropy(jird_bytes(state), kStateBytes) == 0) return state;
  return fail_with_errno(vm, "get random bytes", errno, from_size(kStateBytes));
}

Value jird_random_integer(Vm* vm, Value state, Value limit) {
  if (limit == kZero || integer_is_negative(limit)) {
    return fail_expected(vm, "a positive exact integer", limit);
  }
  if (jird_is_fixnum(limit)) return from_size(word_below(state, to_size(limit)));
  const Magnitude m(limit);
  const limbs::Scratch scratch(m.limbs.size());
  const std::span<limbs::Limb> drawn{scratch.data(), m.limbs.size()};
  for (;;) {
    std::ranges::generate(drawn, [&] { return next_word(state); });
    drawn.back() >>= std::countl_zero(m.limbs.back());
    const Value n = integer_from_limbs(vm, false, drawn);
    if (integer_compare(n, limit) < 0) return n;
  }
}

double jird_random_real(Vm* vm, Value state) {
  return static_cast<double>(static_cast<int64_t>(next_word(state) >> 11 | 1)) * 0x1p-53;
}

Value jird_random_bytes(Vm* vm, Value state, Value count) {
  if (!check_room(vm, to_size(count), 1)) return JIRD_FAILED;
  const Value bytes = allocate_bytes(vm, JIRD_BYTEVECTOR, to_size(count));
  for (size_t at = 0; at < to_size(count); at += sizeof(uint64_t)) {
    const uint64_t word = next_word(state);
    std::memcpy(jird_bytes(bytes) + at, &word, std::min(sizeof word, to_size(count) - at));
  }
  return bytes;
}
