#include "runtime/control/arguments.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "runtime/data/list.h"

#define JIRD_ROWS "runtime/prims/arguments.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

// Fills a slot for each parameter. JIRD_UNDEFINED marks one that is still empty.
class Sorter {
 public:
  Sorter(Vm* vm, const ArgumentLayout& layout)
      : vm_(vm),
        layout_(layout),
        positional_count_(layout.positional_count()),
        keyword_count_(layout.keyword_count()),
        all_keywords_(vm),
        rest_(vm) {
    const size_t size = positional_count_ + keyword_count_ + (layout.takes_any_keyword() ? 1 : 0) +
                        (layout.has_rest() ? 1 : 0);
    slots_ = {jird_vector_items(allocate_vector(vm, size)), size};
    std::ranges::fill(slots_, JIRD_UNDEFINED);
  }

  Value sort(Value args) {
    const bool is_read = read(args);
    const Value all_keywords = all_keywords_.finish();
    const Value rest = rest_.finish();
    if (!is_read || !complete()) return JIRD_FAILED;
    if (layout_.takes_any_keyword()) {
      if (!check_distinct(all_keywords)) return JIRD_FAILED;
      slots_[positional_count_ + keyword_count_] = all_keywords;
    }
    if (layout_.has_rest()) slots_.back() = rest;
    return make_list(vm_, slots_);
  }

 private:
  // Gerbil reports a wrong keyword with `error`.
  [[gnu::cold]] bool refuse(std::string_view message, Value irritant,
                            ErrorKind kind = ErrorKind::User) {
    fail(vm_, message, {irritant}, kind);
    return false;
  }

  bool read(Value args) {
    bool sorts = layout_.takes_keywords();
    for (; args != JIRD_NULL; args = JIRD_CDR(args)) {
      const Value arg = JIRD_CAR(args);
      if (sorts && arg == JIRD_REST_MARKER) {
        sorts = false;
      } else if (sorts && (arg == JIRD_KEY_MARKER || jird_is_kind(arg, JIRD_KEYWORD))) {
        args = JIRD_CDR(args);
        if (args == JIRD_NULL) return refuse("no value follows the keyword", arg);
        if (arg == JIRD_KEY_MARKER) {
          add_positional(JIRD_CAR(args));
        } else if (!add_keyword(arg, JIRD_CAR(args))) {
          return false;
        }
      } else {
        add_positional(arg);
      }
    }
    return true;
  }

  void add_positional(Value arg) {
    if (given_ < positional_count_) {
      slots_[given_] = arg;
    } else {
      rest_.add(arg);
    }
    ++given_;
  }

  bool add_keyword(Value keyword, Value value) {
    if (layout_.takes_any_keyword()) {
      all_keywords_.add(keyword);
      all_keywords_.add(value);
    }
    // Callers tend to keep the order of the parameters, so the search goes on from the last hit.
    for (size_t tries = 0; tries < keyword_count_; ++tries) {
      const size_t index = next_keyword_;
      if (++next_keyword_ == keyword_count_) next_keyword_ = 0;
      if (layout_.keyword(index).keyword != keyword) continue;
      Value& place = slots_[positional_count_ + index];
      if (place != JIRD_UNDEFINED) return refuse("repeated keyword argument", keyword);
      place = value;
      return true;
    }
    return layout_.takes_any_keyword() || refuse("unknown keyword argument", keyword);
  }

  bool check_distinct(Value properties) {
    std::unordered_set<Value> seen;
    for (; properties != JIRD_NULL; properties = JIRD_CDR(JIRD_CDR(properties))) {
      const Value keyword = JIRD_CAR(properties);
      if (!seen.insert(keyword).second) return refuse("repeated keyword argument", keyword);
    }
    return true;
  }

  [[gnu::cold]] bool refuse_count() {
    const size_t least = layout_.required_count();
    const bool is_range = !layout_.has_rest() && least != positional_count_;
    std::string message = layout_.has_rest() ? "expected at least " : "expected ";
    message += std::to_string(least);
    if (is_range) message += " to " + std::to_string(positional_count_);
    if (layout_.takes_keywords()) message += " positional";
    message += least == 1 && !is_range ? " argument, but got" : " arguments, but got";
    return refuse(message, jird_fixnum(static_cast<int64_t>(given_)), ErrorKind::Arity);
  }

  bool complete() {
    const size_t least = layout_.required_count();
    if (given_ < least || (given_ > positional_count_ && !layout_.has_rest()))
      return refuse_count();
    for (size_t i = given_; i < positional_count_; ++i) slots_[i] = layout_.optionals()[i - least];
    for (size_t i = 0; i < keyword_count_; ++i) {
      Value& place = slots_[positional_count_ + i];
      if (place != JIRD_UNDEFINED) continue;
      const KeywordSlot wanted = layout_.keyword(i);
      if (wanted.is_required != JIRD_FALSE)
        return refuse("missing keyword argument", wanted.keyword);
      place = wanted.if_omitted;
    }
    return true;
  }

  Vm* vm_;
  ArgumentLayout layout_;
  size_t positional_count_;
  size_t keyword_count_;
  std::span<Value> slots_;
  size_t given_ = 0;
  size_t next_keyword_ = 0;
  ListBuilder all_keywords_;
  ListBuilder rest_;
};

}  // namespace

Value ArgumentLayout::make(Vm* vm, size_t required_count, std::span<const Value> optionals,
                           std::span<const KeywordSlot> keywords, bool takes_any_keyword,
                           bool has_rest) {
  const Value vector =
      allocate_vector(vm, kFixedFields + optionals.size() + keywords.size() * kSlotWords);
  Value* items = jird_vector_items(vector);
  items[kRequiredCount] = jird_fixnum(static_cast<int64_t>(required_count));
  items[kOptionalCount] = jird_fixnum(static_cast<int64_t>(optionals.size()));
  items[kTakesAnyKeyword] = jird_boolean(takes_any_keyword);
  items[kHasRest] = jird_boolean(has_rest);
  items = std::ranges::copy(optionals, items + kFixedFields).out;
  for (const KeywordSlot& slot : keywords) {
    for (const Value word : {slot.keyword, slot.if_omitted, slot.is_required}) *items++ = word;
  }
  return vector;
}

Value ArgumentLayout::sort(Vm* vm, Value args) const { return Sorter(vm, *this).sort(args); }

}  // namespace jird

jird_value jird_sort_arguments(jird_vm* vm, jird_value layout, jird_value args) {
  return jird::ArgumentLayout(layout).sort(vm, args);
}
