#include "runtime/data/table.h"

#include <algorithm>
#include <bit>
#include <span>

namespace jird {
namespace {

constexpr size_t kMinCapacity = 8;
// A hash has 31 bits to choose a slot with.
constexpr size_t kMaxCapacity = size_t{1} << 30;
constexpr size_t kIndexBytesPerEntry = 3 * sizeof(uint32_t);
constexpr size_t kBytesPerEntry = kEntryFields * sizeof(Value) + kIndexBytesPerEntry;

size_t capacity_for(size_t size) { return std::max(kMinCapacity, std::bit_ceil(size + 1)); }

bool has_room_for(Vm* vm, size_t size) {
  return size < kMaxCapacity && has_room(vm, capacity_for(size), kBytesPerEntry);
}

Value make_entries(Vm* vm, size_t capacity, int64_t weakness) {
  const size_t length = kEntryFields * capacity;
  Value* words = allocate_inline(vm, 1 + length);
  words[0] = JIRD_HEADER(weakness != 0 ? JIRD_WEAK_ENTRIES : JIRD_CELL, length);
  std::fill_n(words + 1, length, JIRD_VACANT);
  words[2] = jird_fixnum(weakness);
  return tagged(words, JIRD_TAG_OBJECT);
}

Value allocate_table(Vm* vm) {
  Value* words = allocate_inline(vm, 1 + kTableFieldCount);
  words[0] = JIRD_HEADER(JIRD_TABLE, kTableFieldCount);
  std::fill_n(words + 1, kTableFieldCount, JIRD_FALSE);
  return tagged(words, JIRD_TAG_OBJECT);
}

}  // namespace

Value Table::make(Vm* vm, std::optional<Equivalence> equivalence, int64_t weakness, size_t size) {
  const Value made = allocate_table(vm);
  Table table(vm, made);
  table.fields_[kTableDefault] = JIRD_ABSENT;
  if (equivalence) table.fields_[kTableEquivalence] = from_size(static_cast<size_t>(*equivalence));
  // The size is only a hint.
  table.replace_storage(size < kMinCapacity || has_room_for(vm, size) ? size : 0, weakness);
  return made;
}

void Table::replace_storage(size_t size, int64_t weakness) {
  const size_t capacity = capacity_for(size);
  jird_store(vm_, fields_ + kTableEntries, make_entries(vm_, capacity, weakness));
  jird_store(vm_, fields_ + kTableIndex,
             allocate_bytes_inline(vm_, JIRD_BYTEVECTOR, capacity * kIndexBytesPerEntry));
  fields_[kTableMask] = from_size(2 * capacity - 1);
  fields_[kTableEnd] = from_size(kEntryFields);
  fields_[kTableCount] = fields_[kTableMoves] = from_size(0);
  fields_[kTableCollections] = JIRD_FALSE;
  std::fill_n(slots(), 2 * capacity, kEmpty);
  if (weakness != 0) note_collections();
}

void Table::clear() { replace_storage(0, weakness_of(fields_[kTableEntries])); }

// Moves the entries to new storage, which leaves the old as it is for any loop that is reading it.
void Table::rebuild(size_t size) {
  const Value* old_entries = entry(0);
  const uint32_t* old_hashes = hashes();
  const size_t old_end = end();
  const size_t old_settled =
      fields_[kTableCollections] == JIRD_FALSE ? 0 : to_size(fields_[kTableSettled]);
  replace_storage(size, weakness_of(fields_[kTableEntries]));
  size_t position = 1;
  size_t settled = 1;
  for (size_t old = 1; old < old_end; ++old) {
    if (old_entries[kEntryFields * old] == JIRD_VACANT) continue;
    entry(position)[0] = old_entries[kEntryFields * old];
    entry(position)[1] = old_entries[kEntryFields * old + 1];
    hashes()[position] = old_hashes[old];
    link(position++);
    if (old < old_settled) settled = position;
  }
  fields_[kTableEnd] = from_size(kEntryFields * position);
  fields_[kTableCount] = from_size(position - 1);
  if (old_settled == 0) return;
  note_collections();
  fields_[kTableSettled] = from_size(settled);
}

Value Table::grow_and_put(Key key, Value value) {
  constexpr size_t kSmall = 128;
  const size_t live = count();
  const size_t size = live < kSmall ? 3 * live : live + live / 2;
  if (size >= kSmall && !has_room_for(vm_, size)) return fail_out_of_memory(vm_);
  rebuild(size);
  append(find(key).slot, key, value);
  return JIRD_VOID;
}

Value Table::copy() {
  const size_t size = count();
  if (!has_room_for(vm_, size)) return fail_out_of_memory(vm_);
  const Value made = allocate_table(vm_);
  std::copy_n(fields_, kTableFieldCount, jird_fields(made));
  Table(vm_, made).rebuild(size);
  return made;
}

void Table::remove(const Place& place) {
  if (place.entry == nullptr) return;
  *place.slot = kRemoved;
  place.entry[0] = place.entry[1] = JIRD_VACANT;
  fields_[kTableCount] -= from_size(1);
}

size_t Table::count() {
  follow_collections();
  return to_size(fields_[kTableCount]);
}

Value Table::keys_with(Hash hash) const {
  Value keys = JIRD_NULL;
  for (uint32_t at = hash.number(); slots()[at & mask()] != kEmpty; at += step(hash.number())) {
    const uint32_t slot = slots()[at & mask()];
    const size_t position = (slot & mask()) - 1;
    if ((slot ^ hash.number()) > mask() || *entry(position) == JIRD_VACANT) continue;
    if (hashes()[position] == hash.bits) keys = make_pair(vm_, *entry(position), keys);
  }
  return keys;
}

Table::Key Table::complex_key(Value value, Value given_hash) {
  if (fields_[kTableEquivalence] == JIRD_FALSE) {
    return {value, Hash::stable(hash_word(given_hash)), Equivalence::Eq};
  }
  const Hash hash = hash_value(value, equivalence());
  if (hash.is_of_address()) follow_collections();
  return {value, hash, equivalence()};
}

void Table::link(size_t position) {
  const Hash hash{hashes()[position]};
  uint32_t at = hash.number();
  while (slots()[at & mask()] > kRemoved) at += step(hash.number());
  slots()[at & mask()] = slot_for(hash, position);
}

void Table::unlink(size_t position) {
  const Hash hash{hashes()[position]};
  uint32_t at = hash.number();
  while (slots()[at & mask()] != slot_for(hash, position)) at += step(hash.number());
  slots()[at & mask()] = kRemoved;
}

// Also counts the entries, of which the collector may have removed some.
void Table::reindex() {
  std::fill_n(slots(), mask() + size_t{1}, kEmpty);
  size_t count = 0;
  for (size_t position = 1; position < end(); ++position) {
    if (*entry(position) == JIRD_VACANT) continue;
    if (Hash{hashes()[position]}.is_of_address()) {
      hashes()[position] = hash_value(*entry(position), equivalence()).bits;
    }
    link(position);
    ++count;
  }
  fields_[kTableCount] = from_size(count);
  fields_[kTableMoves] = from_size(0);
}

// Records that the hashes of all the entries so far are of old addresses, or of none.
void Table::note_collections() {
  const HostRoots& counts = state_of(vm_).host_roots;
  fields_[kTableCollections] = from_size(counts.collections);
  fields_[kTableMajorCollections] = from_size(counts.major_collections);
  fields_[kTableSettled] = from_size(end());
}

void Table::catch_up() {
  const size_t settled = to_size(fields_[kTableSettled]);
  // A move may use up an empty slot, and a search must always find one.
  if (fields_[kTableMajorCollections] != from_size(state_of(vm_).host_roots.major_collections) ||
      to_size(fields_[kTableMoves]) + end() - settled > capacity() / 2) {
    reindex();
  } else {
    for (size_t position = settled; position < end(); ++position) {
      if (*entry(position) == JIRD_VACANT || !Hash{hashes()[position]}.is_of_address()) continue;
      const Hash hash = hash_value(*entry(position), equivalence());
      if (hash.bits == hashes()[position]) continue;
      unlink(position);
      hashes()[position] = hash.bits;
      link(position);
      fields_[kTableMoves] += from_size(1);
    }
  }
  note_collections();
}

}  // namespace jird
