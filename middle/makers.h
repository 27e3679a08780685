// Where the pairs, vectors, boxes, multiple values and procedures in a type come from. A maker
// stands for all the objects that one instruction makes, or for part of a literal.
#pragma once

#include <map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "middle/ids.h"
#include "runtime/prim_types.h"

namespace jird::ir {

constexpr TypeBits kTraced =
    types::Pair | types::Vector | types::Box | types::Values | types::Procedure;

struct Maker {
  TypeBits kind;  // one atom
  uint32_t index;

  auto operator<=>(const Maker&) const = default;
};

// Equal sets are one object. The null pointer is the set that knows no maker.
struct MakerSet {
  std::vector<Maker> members;  // ascending
  // Objects of these kinds may also be strangers: those that the runtime made, or that escaped.
  TypeBits strangers;
  // These kinds came to have too many makers, so all of theirs escape.
  TypeBits crowded;
  TypeBits kinds;  // of both members and strangers
  class MakerSets* owner;

  bool operator==(const MakerSet&) const = default;
};

class MakerSets {
 public:
  // A set has at most `limit` makers of a kind, which bounds the work of an analysis.
  explicit MakerSets(size_t limit) : limit_(limit) {}

  const MakerSet* single(Maker maker) { return intern({maker}, 0, 0); }
  const MakerSet* of_strangers(TypeBits kinds) { return intern({}, kinds, 0); }
  const MakerSet* unite(const MakerSet* a, const MakerSet* b);
  const MakerSet* restrict_to(const MakerSet* set, TypeBits kinds);

  // The makers that unions have left out since the last call.
  std::vector<Maker> take_dropped() { return std::exchange(dropped_, {}); }

 private:
  struct Hash {
    size_t operator()(const MakerSet& set) const;
  };

  const MakerSet* intern(std::vector<Maker> members, TypeBits strangers, TypeBits crowded);

  size_t limit_;
  std::unordered_set<MakerSet, Hash> sets_;
  std::map<std::pair<const MakerSet*, const MakerSet*>, const MakerSet*> unions_;
  std::map<std::pair<const MakerSet*, TypeBits>, const MakerSet*> restrictions_;
  std::vector<Maker> dropped_;
};

}  // namespace jird::ir
