#include "middle/makers.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <string_view>

namespace jird::ir {

size_t MakerSets::Hash::operator()(const MakerSet& set) const {
  const std::span<const Maker> members = set.members;
  const std::string_view bytes(reinterpret_cast<const char*>(members.data()), members.size_bytes());
  return std::hash<std::string_view>()(bytes) + set.strangers;
}

const MakerSet* MakerSets::intern(std::vector<Maker> members, TypeBits strangers,
                                  TypeBits crowded) {
  TypeBits kinds = strangers;
  for (const Maker member : members) kinds |= member.kind;
  return &*sets_.insert({std::move(members), strangers, crowded, kinds, this}).first;
}

const MakerSet* MakerSets::unite(const MakerSet* a, const MakerSet* b) {
  if (a == b) return a;
  const MakerSet*& united = unions_[{a, b}];
  if (united != nullptr) return united;

  std::vector<Maker> members;
  std::ranges::set_union(a->members, b->members, std::back_inserter(members));
  TypeBits crowded = a->crowded | b->crowded;
  for (size_t i = limit_; i < members.size(); ++i) {
    if (members[i - limit_].kind == members[i].kind) crowded |= members[i].kind;
  }
  const auto is_crowded = [&](Maker member) { return (member.kind & crowded) != 0; };
  std::ranges::copy_if(members, std::back_inserter(dropped_), is_crowded);
  std::erase_if(members, is_crowded);
  return united = intern(std::move(members), a->strangers | b->strangers | crowded, crowded);
}

const MakerSet* MakerSets::restrict_to(const MakerSet* set, TypeBits kinds) {
  if ((set->kinds & kinds) == 0) return nullptr;
  if ((set->kinds & ~kinds) == 0 && !set->members.empty()) return set;
  const auto [place, is_new] = restrictions_.try_emplace({set, set->kinds & kinds});
  if (!is_new) return place->second;
  std::vector<Maker> members = set->members;
  std::erase_if(members, [&](Maker member) { return (member.kind & kinds) == 0; });
  if (members.empty() && (set->crowded & kinds) == 0) return nullptr;
  return place->second = intern(std::move(members), set->strangers & kinds, set->crowded & kinds);
}

}  // namespace jird::ir
