// The limb operations where there is no GMP. Those that take one pass work on the limbs as they
// lie, and the rest go through Boost.Multiprecision.
#define BOOST_MP_STANDALONE
#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <numeric>
#include <vector>

#include "runtime/numbers/limbs.h"

namespace jird::limbs {
namespace {

namespace mp = boost::multiprecision;

using Unbounded = mp::number<mp::cpp_int_backend<>, mp::et_off>;
using DoubleLimb = unsigned __int128;

static_assert(sizeof(mp::limb_type) == sizeof(Limb));

Unbounded load_limbs(Span a) {
  Unbounded number;
  mp::import_bits(number, a.data(), a.data() + a.size(), kBits, false);
  return number;
}

// Returns how many it wrote, which is none for zero.
size_t store_limbs(Limb* out, const Unbounded& number) {
  const size_t size = number.is_zero() ? 0 : number.backend().size();
  std::copy_n(number.backend().limbs(), size, out);
  return size;
}

void store_padded(Limb* out, size_t size, const Unbounded& number) {
  std::fill(out + store_limbs(out, number), out + size, 0);
}

// Returns the remainder.
Limb divide_by_limb(Limb* quotient, Span a, Limb divisor) {
  Limb remainder = 0;
  for (size_t i = a.size(); i-- > 0;) {
    const DoubleLimb part = DoubleLimb{remainder} << kBits | a[i];
    quotient[i] = static_cast<Limb>(part / divisor);
    remainder = static_cast<Limb>(part) - quotient[i] * divisor;
  }
  return remainder;
}

// Returns the carry.
Limb multiply_by_limb(Limb* out, Span a, Limb factor, Limb carry) {
  for (size_t i = 0; i < a.size(); ++i) {
    const DoubleLimb part = DoubleLimb{a[i]} * factor + carry;
    out[i] = static_cast<Limb>(part);
    carry = static_cast<Limb>(part >> kBits);
  }
  return carry;
}

// Long runs of digits are converted in halves, each of `digits << level` digits.
class Radix {
 public:
  explicit Radix(int radix) : radix_(radix) {
    Limb power = 1;
    for (; power <= UINT64_MAX / radix_; power *= radix_) ++digits_;
    powers_.emplace_back(power);
  }

  // Writes exactly `count` digits, with leading zeros.
  void write(uint8_t* out, size_t count, const Unbounded& number) {
    if (count <= digits_) {
      for (auto rest = static_cast<Limb>(number); count-- > 0; rest /= radix_) {
        out[count] = static_cast<uint8_t>(rest % radix_);
      }
      return;
    }
    const size_t level = level_below(count);
    const size_t high_count = count - (digits_ << level);
    Unbounded high;
    Unbounded low;
    mp::divide_qr(number, powers_[level], high, low);
    write(out, high_count, high);
    write(out + high_count, count - high_count, low);
  }

  Unbounded read(std::span<const uint8_t> digits) {
    if (digits.size() <= digits_) {
      return std::accumulate(digits.begin(), digits.end(), Limb{0},
                             [&](Limb value, uint8_t digit) { return value * radix_ + digit; });
    }
    const size_t level = level_below(digits.size());
    const size_t high_count = digits.size() - (digits_ << level);
    const Unbounded high = read(digits.first(high_count));
    const Unbounded low = read(digits.subspan(high_count));
    return high * powers_[level] + low;
  }

 private:
  size_t level_below(size_t count) {
    const size_t level = std::bit_width((count - 1) / digits_) - 1;
    while (powers_.size() <= level) powers_.push_back(powers_.back() * powers_.back());
    return level;
  }

  Limb radix_;
  size_t digits_ = 0;  // how many always fit in a limb
  std::vector<Unbounded> powers_;
};

}  // namespace

Limb add(Limb* out, Span a, Span b) {
  Limb carry = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const DoubleLimb sum = DoubleLimb{a[i]} + (i < b.size() ? b[i] : 0) + carry;
    out[i] = static_cast<Limb>(sum);
    carry = static_cast<Limb>(sum >> kBits);
  }
  return carry;
}

void subtract(Limb* out, Span a, Span b) {
  Limb borrow = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const DoubleLimb difference = DoubleLimb{a[i]} - (i < b.size() ? b[i] : 0) - borrow;
    out[i] = static_cast<Limb>(difference);
    borrow = static_cast<Limb>(difference >> kBits) & 1;
  }
}

void multiply(Limb* out, Span a, Span b) {
  if (b.size() == 1) {
    out[a.size()] = multiply_by_limb(out, a, b[0], 0);
  } else {
    store_padded(out, a.size() + b.size(), load_limbs(a) * load_limbs(b));
  }
}

void divide(Limb* quotient, Limb* remainder, Span a, Span b) {
  if (b.size() == 1) {
    *remainder = divide_by_limb(quotient, a, b[0]);
    return;
  }
  Unbounded whole;
  Unbounded rest;
  mp::divide_qr(load_limbs(a), load_limbs(b), whole, rest);
  store_padded(quotient, a.size() - b.size() + 1, whole);
  store_padded(remainder, b.size(), rest);
}

Limb shift_left(Limb* out, Span a, unsigned count) {
  return multiply_by_limb(out, a, Limb{1} << count, 0);
}

void shift_right(Limb* out, Span a, unsigned count) {
  for (size_t i = 0; i < a.size(); ++i) {
    const Limb above = i + 1 < a.size() ? a[i + 1] : 0;
    out[i] = static_cast<Limb>((DoubleLimb{above} << kBits | a[i]) >> count);
  }
}

Limb gcd(Span a, Limb b) {
  const Scratch quotient(a.size());
  return std::gcd(divide_by_limb(quotient.data(), a, b), b);
}

size_t odd_gcd(Limb* out, std::span<Limb> a, std::span<Limb> b) {
  return store_limbs(out, mp::gcd(load_limbs(a), load_limbs(b)));
}

size_t square_root(Limb* root, Limb* remainder, Span a) {
  Unbounded rest;
  store_padded(root, (a.size() + 1) / 2, mp::sqrt(load_limbs(a), rest));
  return store_limbs(remainder, rest);
}

size_t to_digits(uint8_t* out, Span a, int radix) {
  const auto count =
      static_cast<size_t>(static_cast<double>(a.size() * kBits) / std::log2(radix)) + 1;
  Radix(radix).write(out, count, load_limbs(a));
  return count;
}

size_t from_digits(Limb* out, std::span<const uint8_t> digits, int radix) {
  return store_limbs(out, Radix(radix).read(digits));
}

}  // namespace jird::limbs
