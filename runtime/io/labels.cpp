#include "runtime/io/labels.h"

#include <vector>

namespace jird {

Parts Parts::of(Value compound) {
  if (jird_is_pair(compound)) return Parts({&JIRD_CAR(compound), 2});
  if (jird_is_vector(compound)) return Parts(vector_items(compound));
  if (jird_is_record(compound)) {
    Parts parts(slots_of(compound));
    parts.slots_ = printed_slots(type_of_record(compound));
    return parts;
  }
  static_assert(kErrorMessage == 0 && kErrorIrritants == 1);
  return Parts(
      {jird_fields(compound), jird_is_kind(compound, JIRD_ERROR) ? 2 : jird_length_of(compound)});
}

// Every cycle has an object that a depth-first search meets again while it is still inside it.
Labels find_labels(Value root, bool all_shared) {
  struct Visit {
    Parts parts;
    int64_t* is_inside;
  };
  Labels labels;
  std::unordered_map<Value, int64_t> seen;
  int64_t outside = 0;
  std::vector<Visit> stack{{Parts({&root, 1}), &outside}};
  while (!stack.empty()) {
    Visit& visit = stack.back();
    if (visit.parts.empty()) {
      *visit.is_inside = 0;
      stack.pop_back();
      continue;
    }
    const Value part = visit.parts.take();
    if (!is_compound(part)) continue;
    const auto [entry, is_new] = seen.try_emplace(part, 1);
    if (is_new) {
      stack.push_back({Parts::of(part), &entry->second});
    } else if (all_shared || entry->second != 0) {
      labels.try_emplace(part, kUnnumbered);
    }
  }
  return labels;
}

}  // namespace jird
