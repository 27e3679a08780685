// The order of a class's ancestors: C3 (Barrett et al., "A Monotonic Superclass Linearization for
// Dylan"), with the rule that a struct's precedence list ends that of each of its subclasses.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace jird {

// Takes the precedence list of each direct superclass, which starts with that class. Gives the
// ancestors of the new class, nearest first, if there is an order that agrees with them all.
template <typename Class, typename IsStruct>
std::optional<std::vector<Class>> linearize(std::vector<std::vector<Class>> lists,
                                            IsStruct is_struct) {
  if (lists.size() == 1) return lists[0];
  std::vector<Class> suffix;
  std::vector<Class> direct;
  for (const std::vector<Class>& list : lists) {
    direct.push_back(list[0]);
    std::vector<Class> other(std::ranges::find_if(list, is_struct), list.end());
    if (other.size() > suffix.size()) std::swap(other, suffix);
    if (!std::equal(other.rbegin(), other.rend(), suffix.rbegin())) return std::nullopt;
  }
  lists.push_back(direct);
  lists.push_back(suffix);

  // A class is blocked while a list has it behind another.
  std::unordered_map<Class, size_t> blocks;
  std::vector<std::span<const Class>> rests(lists.begin(), lists.end());
  for (const std::vector<Class>& list : lists) {
    for (size_t i = 0; i < list.size(); ++i) blocks[list[i]] += i == 0 ? 0 : 1;
  }
  const std::unordered_set<Class> in_suffix(suffix.begin(), suffix.end());
  std::vector<Class> order;
  while (order.size() < blocks.size()) {
    const bool is_in_prefix = order.size() + suffix.size() < blocks.size();
    const auto chosen = std::ranges::find_if(rests, [&](std::span<const Class> rest) {
      return !rest.empty() && blocks[rest[0]] == 0 && in_suffix.contains(rest[0]) != is_in_prefix;
    });
    if (chosen == rests.end()) return std::nullopt;
    order.push_back(chosen->front());
    for (std::span<const Class>& rest : rests) {
      if (rest.empty() || rest[0] != order.back()) continue;
      rest = rest.subspan(1);
      if (!rest.empty()) --blocks[rest[0]];
    }
  }
  return order;
}

}  // namespace jird
