// The parts of a hash table that the collector and Scheme know.
#pragma once

#include <cstdint>

#include "runtime/runtime.h"

namespace jird {

// The fields of a JIRD_TABLE. stdlib/gerbil/core/table-access.ss knows the first three.
enum TableField : uint8_t {
  kTableEntries,
  kTableHook,     // #f, or what Scheme must call before each operation
  kTableDefault,  // what a missing key gives, or JIRD_ABSENT
  kTableEnd,      // the first field of the entries that was never used
  kTableIndex,
  kTableMask,  // the slots of the index, less one
  kTableCount,
  kTableEquivalence,  // an `Equivalence`, or #f if Scheme supplies the hashes
  kTableCollections,  // how many there had been when hashes of addresses last held, or #f if none
  kTableMajorCollections,
  kTableSettled,  // the first entry whose hash may be of a young address
  kTableMoves,    // of entries in the index, since it was built
  kTableFieldCount,
};
static_assert(kTableEnd == 3, "as in abi/objects.h");

// The entries are keys and values in turn, in the order of insertion. A removed key is JIRD_VACANT.
// So is the first, which has the `Weakness` for its value.
enum Weakness : uint8_t { kWeakKeys = 1, kWeakValues = 2 };
constexpr size_t kEntryFields = 2;

inline int64_t weakness_of(Value entries) { return jird_fixnum_value(jird_fields(entries)[1]); }

}  // namespace jird
