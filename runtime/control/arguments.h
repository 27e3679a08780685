// Where the arguments of a call go, when the procedure has optional or keyword parameters.
#pragma once

#include <span>

#include "runtime/runtime.h"

namespace jird {

struct KeywordSlot {
  Value keyword;
  Value if_omitted;
  Value is_required;
};

// A view of a vector, so that a layout can be a constant of a program.
class ArgumentLayout {
 public:
  // `optionals` has what stands for each when it is left out.
  static Value make(Vm* vm, size_t required_count, std::span<const Value> optionals,
                    std::span<const KeywordSlot> keywords, bool takes_any_keyword, bool has_rest);

  explicit ArgumentLayout(Value vector)
      : items_(jird_vector_items(vector), jird_vector_size(vector)) {}

  [[nodiscard]] size_t required_count() const { return count(kRequiredCount); }
  [[nodiscard]] size_t positional_count() const { return required_count() + count(kOptionalCount); }
  [[nodiscard]] bool takes_any_keyword() const { return items_[kTakesAnyKeyword] != JIRD_FALSE; }
  [[nodiscard]] bool has_rest() const { return items_[kHasRest] != JIRD_FALSE; }
  [[nodiscard]] std::span<const Value> optionals() const {
    return items_.subspan(kFixedFields, count(kOptionalCount));
  }
  [[nodiscard]] size_t keyword_count() const { return keyword_items().size() / kSlotWords; }
  [[nodiscard]] KeywordSlot keyword(size_t index) const {
    const auto words = keyword_items().subspan(index * kSlotWords);
    return {words[0], words[1], words[2]};
  }
  [[nodiscard]] bool takes_keywords() const { return takes_any_keyword() || keyword_count() != 0; }

  // A new list of the positional values, the keywords' values, a property list of all keywords if
  // it takes any, and the rest list if it has one. Or JIRD_FAILED.
  //
  // Where a positional argument could stand, `#!key` makes the next argument positional and
  // `#!rest` all that follow.
  Value sort(Vm* vm, Value args) const;

 private:
  enum Field : uint8_t { kRequiredCount, kOptionalCount, kTakesAnyKeyword, kHasRest, kFixedFields };
  static constexpr size_t kSlotWords = 3;

  [[nodiscard]] size_t count(Field field) const { return jird_fixnum_value(items_[field]); }
  [[nodiscard]] std::span<const Value> keyword_items() const {
    return items_.subspan(kFixedFields + count(kOptionalCount));
  }

  std::span<const Value> items_;
};

}  // namespace jird
