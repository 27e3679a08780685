// Hash tables. The entries lie in the order of insertion, and an index with open addressing points
// at them. So iteration never depends on addresses, and the keys that a minor collection may have
// moved are among the last entries, the only ones that it makes the table hash again.
//
// The index is a bytevector of 32-bit words: two slots for each entry that fits, and then the hash
// of each entry. A slot holds the high bits of a hash, and in the others a number: 0 if it is
// empty, or else 1 more than the position of an entry. A removal points it at the vacant first one.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/data/equal.h"
#include "runtime/data/hash.h"
#include "runtime/data/range.h"
#include "runtime/data/table_layout.h"
#include "runtime/numbers/number.h"
#include "runtime/state.h"

namespace jird {

class Table {
 public:
  // Without an equivalence, keys are compared by identity, and come with their hashes.
  static Value make(Vm* vm, std::optional<Equivalence> equivalence, int64_t weakness, size_t size);

  Table(Vm* vm, Value table) : vm_(vm), fields_(jird_fields(table)) {}

  // A key, ready for a search.
  struct Key {
    Value value;
    Hash hash;
    Equivalence equivalence;
  };

  static Key simple_key(Value value) { return {value, simple_hash(value), Equivalence::Eq}; }
  Key complex_key(Value value, Value given_hash);
  [[nodiscard]] bool is_simple(Value key) const {
    return has_simple_hash(key) && fields_[kTableEquivalence] != JIRD_FALSE;
  }

  // Where a search ended: at the slot of an entry, or else at the slot for a new one.
  struct Place {
    uint32_t* slot;
    Value* entry;
  };

  [[gnu::always_inline]] [[nodiscard]] Place find(const Key& key) const {
    const uint32_t number = key.hash.number();
    const uint32_t mask = this->mask();
    uint32_t* reusable = nullptr;
    for (uint32_t at = number;; at += step(number)) {
      uint32_t* slot = slots() + (at & mask);
      if (*slot == kEmpty) return {reusable != nullptr ? reusable : slot, nullptr};
      if ((*slot ^ number) <= mask) {
        Value* candidate = entry((*slot & mask) - 1);
        if (matches(key, *candidate)) return {slot, candidate};
      }
      if (*slot == kRemoved && reusable == nullptr) reusable = slot;
    }
  }

  // Returns JIRD_VOID, or fails for lack of memory.
  [[gnu::always_inline]] Value put(const Key& key, Value value) {
    const Place place = find(key);
    if (place.entry != nullptr) {
      jird_store(vm_, place.entry + 1, value);
    } else if (end() < capacity()) [[likely]] {
      append(place.slot, key, value);
    } else {
      return grow_and_put(key, value);
    }
    return JIRD_VOID;
  }

  void remove(const Place& place);
  // A list of the keys that were stored with this hash.
  [[nodiscard]] Value keys_with(Hash hash) const;
  size_t count();
  void clear();
  // A new table that shares nothing but the keys and values.
  Value copy();

 private:
  static constexpr uint32_t kEmpty = 0;
  static constexpr uint32_t kRemoved = 1;

  // Odd, so that a search reaches every slot.
  static uint32_t step(uint32_t number) {
    const uint64_t product = (number ^ number >> 15) * 0x9E3779B97F4A7C15;
    return static_cast<uint32_t>(product >> 32) | 1;
  }
  static bool matches(const Key& key, Value stored) {
    if (key.value == stored) return true;
    if (key.equivalence == Equivalence::Eq) return false;
    return key.equivalence == Equivalence::Eqv ? numbers_eqv(key.value, stored)
                                               : values_equal(key.value, stored);
  }

  [[nodiscard]] Equivalence equivalence() const {
    return static_cast<Equivalence>(to_size(fields_[kTableEquivalence]));
  }
  [[nodiscard]] uint32_t mask() const { return to_size(fields_[kTableMask]); }
  // These two count the vacant first entry.
  [[nodiscard]] size_t capacity() const { return (mask() + size_t{1}) / 2; }
  [[nodiscard]] size_t end() const { return to_size(fields_[kTableEnd]) / kEntryFields; }
  [[nodiscard]] Value* entry(size_t position) const {
    return jird_fields(fields_[kTableEntries]) + kEntryFields * position;
  }
  [[nodiscard]] uint32_t* slots() const {
    return reinterpret_cast<uint32_t*>(jird_bytes(fields_[kTableIndex]));
  }
  [[nodiscard]] uint32_t* hashes() const { return slots() + mask() + 1; }
  [[nodiscard]] uint32_t slot_for(Hash hash, size_t position) const {
    return (hash.number() & ~mask()) | (position + 1);
  }

  [[gnu::always_inline]] void append(uint32_t* slot, const Key& key, Value value) {
    const size_t position = end();
    Value* added = entry(position);
    if (key.hash.is_of_address() && fields_[kTableCollections] == JIRD_FALSE) note_collections();
    *slot = slot_for(key.hash, position);
    hashes()[position] = key.hash.bits;
    fields_[kTableEnd] += from_size(kEntryFields);
    fields_[kTableCount] += from_size(1);
    jird_store(vm_, added, key.value);
    jird_store(vm_, added + 1, value);
  }

  Value grow_and_put(Key key, Value value);
  void replace_storage(size_t size, int64_t weakness);
  void rebuild(size_t size);
  void link(size_t position);
  void unlink(size_t position);
  void reindex();
  void note_collections();
  void catch_up();
  void follow_collections() {
    const Value seen = fields_[kTableCollections];
    if (seen != JIRD_FALSE && seen != from_size(state_of(vm_).host_roots.collections)) catch_up();
  }

  Vm* vm_;
  Value* fields_;
};

}  // namespace jird
