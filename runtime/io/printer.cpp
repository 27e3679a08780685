// Prints without labels first, watching for a cycle in a way that needs no table. Only if there is
// one does it find the objects to label, and start again.
#include "runtime/io/printer.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/io/print_atom.h"
#include "runtime/numbers/number.h"

namespace jird {
namespace {

bool is_compound(Value v) {
  return jird_is_pair(v) || jird_is_vector(v) || jird_is_record(v) || jird_is_kind(v, JIRD_ERROR) ||
         jird_is_kind(v, JIRD_VALUES);
}

Value record_type(Value record) { return JIRD_WORDS(record, JIRD_TAG_RECORD)[1]; }

// The values that are printed inside a compound one.
std::span<const Value> parts_of(Value v) {
  if (jird_is_pair(v)) return {&JIRD_CAR(v), 2};
  if (jird_is_vector(v)) return {jird_vector_items(v), jird_vector_size(v)};
  if (jird_is_record(v)) {
    const Value* words = JIRD_WORDS(v, JIRD_TAG_RECORD);
    return {words + 2, (words[0] >> 16) - 1};
  }
  static_assert(kErrorMessage == 0 && kErrorIrritants == 1);
  return {jird_fields(v), jird_is_kind(v, JIRD_ERROR) ? 2 : jird_length_of(v)};
}

// The objects that get a label, each with its number once it has been printed.
using Labels = std::unordered_map<Value, int64_t>;
constexpr int64_t kUnnumbered = -1;

// Every cycle has an object that a depth-first search meets again while it is still inside it.
Labels find_labels(Value root, bool all_shared) {
  struct Visit {
    std::span<const Value> parts;
    int64_t* is_inside;
  };
  Labels labels;
  std::unordered_map<Value, int64_t> seen;
  int64_t outside = 0;
  std::vector<Visit> stack{{{&root, 1}, &outside}};
  while (!stack.empty()) {
    Visit& visit = stack.back();
    if (visit.parts.empty()) {
      *visit.is_inside = 0;
      stack.pop_back();
      continue;
    }
    const Value part = visit.parts.front();
    visit.parts = visit.parts.subspan(1);
    if (!is_compound(part)) continue;
    const auto [entry, is_new] = seen.try_emplace(part, 1);
    if (is_new) {
      stack.push_back({parts_of(part), &entry->second});
    } else if (all_shared || entry->second != 0) {
      labels.try_emplace(part, kUnnumbered);
    }
  }
  return labels;
}

// Brent's cycle test, along the path from the root to what is being printed. The landmark moves
// each time that the text has doubled, so the text wasted on a cycle is in proportion to the rest.
struct Path {
  Value landmark = JIRD_FALSE;
  size_t moves_at = 0;

  bool extend(Value object, size_t text_size) {
    if (object == landmark) return false;
    if (text_size >= moves_at) *this = {object, 2 * text_size};
    return true;
  }
};

class Printer {
 public:
  // Without labels, it stops at a cycle.
  Printer(std::string& text, PrintStyle style, size_t limit, Labels* labels)
      : text_(text), quoted_(style != PrintStyle::Display), limit_(limit), labels_(labels) {}

  PrintOutcome print(Value root) {
    text_.clear();
    begin(root, {});
    while (!stack_.empty() && !is_circular_ && text_.size() <= limit_) advance(stack_.back());
    if (is_circular_) return PrintOutcome::Circular;
    return text_.size() > limit_ ? PrintOutcome::TooLong : PrintOutcome::Complete;
  }

 private:
  // What is left of an open object: some items, then the elements of a list, then the closer.
  struct Frame {
    std::span<const Value> items = {};
    Value item_names = JIRD_NULL;
    Value list = JIRD_NULL;
    Path path = {};
    char closer = '>';
    bool needs_space = true;
  };

  void begin(Value v, Path path) {
    if (!is_compound(v)) return append_atom(text_, v, quoted_, limit_);
    if (has_label(v) && !print_label(v)) return;
    enter(v, path);
    stack_.push_back(open(v));
    stack_.back().path = path;
  }

  Frame open(Value v) {
    const auto parts = parts_of(v);
    if (jird_is_pair(v)) {
      text_ += '(';
      return {.items = parts.first(1), .list = JIRD_CDR(v), .closer = ')', .needs_space = false};
    }
    if (jird_is_vector(v)) {
      text_ += "#(";
      return {.items = parts, .closer = ')', .needs_space = false};
    }
    if (jird_is_record(v)) {
      text_ += "#<";
      append_record_type_name(text_, record_type(v));
      return {.items = parts, .item_names = jird_fields(record_type(v))[1]};
    }
    if (jird_is_kind(v, JIRD_VALUES)) {
      text_ += "#<values";
      return {.items = parts};
    }
    text_ += "#<error";
    if (is_compound(parts[kErrorMessage]))
      return {.items = parts.first(1), .list = parts[kErrorIrritants]};
    text_ += ' ';
    append_atom(text_, parts[kErrorMessage], true, limit_);
    return {.list = parts[kErrorIrritants]};
  }

  void advance(Frame& frame) {
    if (frame.items.empty() && frame.list == JIRD_NULL) {
      text_ += frame.closer;
      stack_.pop_back();
      return;
    }
    if (frame.needs_space) text_ += ' ';
    frame.needs_space = true;
    const Value next = frame.items.empty() ? take_from_list(frame) : take_item(frame);
    begin(next, frame.path);
  }

  Value take_item(Frame& frame) {
    if (jird_is_pair(frame.item_names)) {
      append_atom(text_, JIRD_CAR(frame.item_names), false, limit_);
      text_ += ": ";
      frame.item_names = JIRD_CDR(frame.item_names);
    }
    const Value item = frame.items.front();
    frame.items = frame.items.subspan(1);
    return item;
  }

  Value take_from_list(Frame& frame) {
    const Value list = frame.list;
    if (!jird_is_pair(list) || has_label(list)) {
      text_ += ". ";
      frame.list = JIRD_NULL;
      return list;
    }
    enter(list, frame.path);
    frame.list = JIRD_CDR(list);
    return JIRD_CAR(list);
  }

  void enter(Value object, Path& path) {
    if (labels_ == nullptr && !path.extend(object, text_.size())) is_circular_ = true;
  }

  [[nodiscard]] bool has_label(Value v) const { return labels_ != nullptr && labels_->contains(v); }

  // Returns whether this defined the label, so that the object must follow.
  bool print_label(Value v) {
    int64_t& number = labels_->find(v)->second;
    const bool defines = number == kUnnumbered;
    if (defines) number = label_count_++;
    text_ += '#';
    append_number(text_, jird_fixnum(number), 10);
    text_ += defines ? '=' : '#';
    return defines;
  }

  std::string& text_;
  bool quoted_;
  size_t limit_;
  Labels* labels_;
  int64_t label_count_ = 0;
  bool is_circular_ = false;
  std::vector<Frame> stack_;
};

bool is_continuation_byte(char c) { return (c & 0xC0) == 0x80; }

}  // namespace

PrintOutcome print_value(std::string& text, Value value, PrintStyle style, size_t limit) {
  const bool all_shared = style == PrintStyle::WriteShared && is_compound(value);
  if (!all_shared) {
    const PrintOutcome outcome = Printer(text, style, limit, nullptr).print(value);
    if (outcome != PrintOutcome::Circular || style == PrintStyle::WriteSimple) return outcome;
  }
  Labels labels = find_labels(value, all_shared);
  return Printer(text, style, limit, &labels).print(value);
}

std::string print_to_string(Vm* vm, Value value, PrintStyle style, size_t limit) {
  std::string text;
  if (print_value(text, value, style, limit) == PrintOutcome::Complete) return text;
  size_t size = std::min(limit, text.size());
  while (is_continuation_byte(text[size])) --size;
  text.resize(size);
  return text += "...";
}

}  // namespace jird
