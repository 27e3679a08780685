#include "runtime/data/hash.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "runtime/classes/record_type.h"
#include "runtime/data/range.h"
#include "runtime/numbers/number.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr size_t kMaxParts = 2048;
// Hashing this many bytes of a string, a bignum or a numeric vector counts as one part.
constexpr size_t kBytesPerPart = 32;

uint64_t mix(uint64_t hash, uint64_t word) {
  const __uint128_t product =
      static_cast<__uint128_t>(hash ^ word ^ 0x2D358DCCAA6C78A5) * 0x9E3779B97F4A7C15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// An object is a whole number of words, so its last may be read in full.
uint64_t hash_bytes(Value object, size_t size) {
  const Value* next = jird_fields(object);
  uint64_t hash = size << 56;
  for (; size >= sizeof(Value); size -= sizeof(Value)) hash = mix(hash, *next++);
  return size == 0 ? hash : mix(hash, *next & ~(UINT64_MAX << 8 * size));
}

// For Latin-1, this gives what `hash_bytes` gives of a narrow body.
uint64_t hash_wide_chars(std::span<const uint32_t> chars) {
  uint64_t hash = chars.size() << 56;
  for (size_t first = 0; first < chars.size(); first += sizeof(Value)) {
    uint64_t low_bytes = 0;
    for (size_t i = 0; i < std::min(sizeof(Value), chars.size() - first); ++i) {
      const uint64_t code = chars[first + i];
      low_bytes |= (code & 0xFF) << 8 * i;
      if (code > kMaxNarrowChar) hash = mix(hash, code << 3 | i);
    }
    hash = mix(hash, low_bytes);
  }
  return hash;
}

uint64_t hash_string(Value string) {
  return is_wide(string) ? hash_wide_chars(wide_chars(string))
                         : hash_bytes(string_body(string), string_size(string));
}

// Walks a structure as the tree that it unfolds to, so that sharing and cycles change nothing.
// Each level of recursion uses up a part.
class Hasher {
 public:
  Hasher(Equivalence equivalence, bool uses_addresses)
      : equivalence_(equivalence), uses_addresses_(uses_addresses) {}

  Hash run(Value v) {
    add(v);
    return {Hash::stable(hash_).bits | (has_address_ ? 1U : 0U)};
  }

 private:
  void add(Value v) {
    for (; jird_is_pair(v) && equivalence_ == Equivalence::Equal; v = JIRD_CDR(v)) {
      if (!spend(1)) return;
      add_word(JIRD_TAG_PAIR);
      const Value item = JIRD_CAR(v);
      has_simple_hash(item) ? add_word(simple_hash(item).bits) : add(item);
    }
    if (!spend(1)) return;
    if (has_simple_hash(v)) return add_word(simple_hash(v).bits);
    if (jird_is_self_tagged(v)) return add_word(std::isnan(jird_self_tagged_value(v)) ? 0 : v);
    if (!jird_is_pointer(v)) return add_word(v);
    goes_by_identity(v, equivalence_) ? add_identity(v) : add_contents(v);
  }

  void add_contents(Value v) {
    if (jird_is_vector(v)) return add_all(vector_items(v));
    if (jird_is_record(v)) return add_slots(v);
    if (jird_kind_of(v) < JIRD_STRING) return add_all({jird_fields(v), jird_length_of(v)});
    spend(jird_length_of(v) / kBytesPerPart);
    add_word(jird_kind_of(v) == JIRD_STRING ? hash_string(v)
                                            : hash_bytes(v, jird_length_of(v)) + jird_kind_of(v));
  }

  void add_slots(Value record) {
    const Value type = type_of_record(record);
    add_word(type_hash(type));
    for (Value rest = compared_slots(type); rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
      add(slots_of(record)[to_size(JIRD_CDR(JIRD_CAR(rest)))]);
    }
  }

  void add_all(std::span<const Value> items) {
    add_word(items.size());
    for (size_t i = 0; i < items.size() && parts_ != 0; ++i) add(items[i]);
  }

  void add_identity(Value v) {
    if (!uses_addresses_) {
      return add_word(jird_is_record(v) ? type_hash(type_of_record(v)) : v & 7);
    }
    has_address_ = true;
    hash_ = hash_ == 0 ? hash_word(v) : mix(hash_, v);
  }

  void add_word(uint64_t word) { hash_ = mix(hash_, word); }

  bool spend(size_t parts) {
    const bool has_enough = parts <= parts_;
    parts_ -= has_enough ? parts : parts_;
    return has_enough;
  }

  Equivalence equivalence_;
  bool uses_addresses_;
  bool has_address_ = false;
  uint64_t hash_ = 0;
  size_t parts_ = kMaxParts;
};

}  // namespace

bool goes_by_identity(Value v, Equivalence equivalence) {
  if (!jird_is_pointer(v) || jird_is_symbolic(v)) return false;
  if (equivalence == Equivalence::Eq || jird_is_procedure(v)) return true;
  if (equivalence == Equivalence::Eqv) return !is_number(v);
  if (jird_is_record(v)) return compared_slots(type_of_record(v)) == JIRD_FALSE;
  if (!jird_is_object(v)) return false;
  return jird_kind_of(v) < JIRD_STRING && jird_kind_of(v) != JIRD_BOX && !is_number(v);
}

Hash hash_value(Value v, Equivalence equivalence) {
  if (has_simple_hash(v)) return simple_hash(v);
  if (equivalence == Equivalence::Equal) {
    if (jird_is_kind(v, JIRD_STRING)) return Hash::stable(hash_string(v));
  } else if (jird_is_pointer(v) && !jird_is_object(v)) {
    return {Hash::stable(hash_word(v)).bits | 1};
  }
  return Hasher(equivalence, true).run(v);
}

Hash stable_hash(Value v, Equivalence equivalence) { return Hasher(equivalence, false).run(v); }

}  // namespace jird
