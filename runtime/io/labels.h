// The parts of a value that are printed inside it, and which of them need datum labels.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>

#include "runtime/classes/record_type.h"
#include "runtime/data/range.h"

namespace jird {

inline bool is_compound(Value v) {
  if (!jird_is_object(v)) return jird_is_pair(v) || jird_is_vector(v) || jird_is_record(v);
  const jird_kind kind = jird_kind_of(v);
  return kind == JIRD_ERROR || kind == JIRD_VALUES || kind == JIRD_BOX;
}

// What is left of the parts of a compound value.
class Parts {
 public:
  Parts() = default;
  explicit Parts(std::span<const Value> items) : items_(items) {}
  static Parts of(Value compound);

  [[nodiscard]] bool empty() const {
    return slots_ == JIRD_FALSE ? items_.empty() : slots_ == JIRD_NULL;
  }
  // Of the next part, if it is a slot, or else #f.
  [[nodiscard]] Value name() const {
    return jird_is_pair(slots_) ? JIRD_CAR(JIRD_CAR(slots_)) : JIRD_FALSE;
  }

  Value take() {
    if (slots_ != JIRD_FALSE) {
      const Value position = JIRD_CDR(JIRD_CAR(slots_));
      slots_ = JIRD_CDR(slots_);
      return has_flonum_runs_ ? find_among_runs(to_size(position)) : items_[to_size(position)];
    }
    const Value item = items_.front();
    items_ = items_.subspan(1);
    return item;
  }

 private:
  // The result may point to `box_`, and so lasts until the next call.
  Value find_among_runs(size_t slot);

  std::span<const Value> items_;
  Value slots_ = JIRD_FALSE;      // of a record: the names and positions of the items to take
  bool has_flonum_runs_ = false;  // the optimizer has unboxed some of the record's fields
  std::array<Value, 2> box_ = {JIRD_HEADER(JIRD_BOXED_FLONUM, sizeof(double))};
};

// The objects that get a label, each with its number once it has been printed.
using Labels = std::unordered_map<Value, int64_t>;
constexpr int64_t kUnnumbered = -1;

Labels find_labels(Value root, bool all_shared);

}  // namespace jird
