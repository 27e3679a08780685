// Arithmetic on unsigned integers of many words: all that bignums need from a backend.
//
// Limbs run from the least significant. Unless a comment says otherwise, an operand is not empty,
// its last limb is not zero, `a` is at least as long as `b`, and outputs overlap no operand.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace jird::limbs {

using Limb = uint64_t;
using Span = std::span<const Limb>;
constexpr size_t kBits = 64;

// Both write a.size() limbs. `add` returns the carry, and `subtract` needs a >= b.
Limb add(Limb* out, Span a, Span b);
void subtract(Limb* out, Span a, Span b);
// Writes a.size() + b.size() limbs.
void multiply(Limb* out, Span a, Span b);
// Writes a.size() - b.size() + 1 limbs of quotient, and b.size() of remainder.
void divide(Limb* quotient, Limb* remainder, Span a, Span b);
// Both write a.size() limbs, and take a count below kBits. `shift_left` returns what falls out.
Limb shift_left(Limb* out, Span a, unsigned count);
void shift_right(Limb* out, Span a, unsigned count);

Limb gcd(Span a, Limb b);
// Takes odd operands, and destroys them. Writes up to b.size() limbs, and returns how many.
size_t odd_gcd(Limb* out, std::span<Limb> a, std::span<Limb> b);
// Writes (a.size() + 1) / 2 limbs of root, and up to a.size() of remainder; returns how many.
size_t square_root(Limb* root, Limb* remainder, Span a);

// Digits are values, not characters, and run from the most significant. Both return the length of
// what they wrote, which may have leading zeros. `out` needs one element more than the longest
// result for an operand of that length.
size_t to_digits(uint8_t* out, Span a, int radix);
size_t from_digits(Limb* out, std::span<const uint8_t> digits, int radix);

// Uninitialized limbs outside the Scheme heap, for the length of one operation.
class Scratch {
 public:
  explicit Scratch(size_t size) : data_(size <= kLocal ? local_.data() : new Limb[size]) {}
  ~Scratch() {
    if (data_ != local_.data()) delete[] data_;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] Limb* data() const { return data_; }

 private:
  static constexpr size_t kLocal = 256;
  std::array<Limb, kLocal> local_;
  Limb* data_;
};

inline Span trimmed(Span a) {
  size_t size = a.size();
  while (size > 0 && a[size - 1] == 0) --size;
  return a.first(size);
}

}  // namespace jird::limbs
