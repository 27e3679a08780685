#include "runtime/io/labels.h"

#include <vector>

namespace jird {

Parts Parts::of(Value compound) {
  if (jird_is_pair(compound)) return Parts({&JIRD_CAR(compound), 2});
  if (jird_is_vector(compound)) return Parts(vector_items(compound));
  if (jird_is_record(compound)) {
    Parts parts(slots_of(compound));
    parts.slots_ = printed_slots(type_of_record(compound));
    parts.has_flonum_runs_ = parts.items_.size() > slot_count(type_of_record(compound));
    return parts;
  }
  static_assert(kErrorMessage == 0 && kErrorIrritants == 1);
  return Parts(
      {jird_fields(compound), jird_is_kind(compound, JIRD_ERROR) ? 2 : jird_length_of(compound)});
}

Value Parts::find_among_runs(size_t slot) {
  for (const Value* word = items_.data();; ++word) {
    const bool is_header = static_cast<uint8_t>(*word) == JIRD_HEADER_MARK;
    const size_t count = is_header ? (*word >> 16) / sizeof(double) : 1;
    if (slot < count && !is_header) return *word;
    if (slot < count) {
      box_[1] = word[1 + slot];
      const Value tagged = jird_self_tag(jird_double_of(box_[1]));
      if (jird_is_self_tagged(tagged)) return tagged;
      return reinterpret_cast<Value>(box_.data()) + JIRD_TAG_OBJECT;
    }
    slot -= count;
    if (is_header) word += count;
  }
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
