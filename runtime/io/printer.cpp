// Prints without labels first, watching for a cycle in a way that needs no table. Only if there is
// one does it find the objects to label, and start again.
#include "runtime/io/printer.h"

#include <algorithm>
#include <bit>
#include <string_view>
#include <vector>

#include "runtime/data/serial_numbers.h"
#include "runtime/io/labels.h"
#include "runtime/io/layout.h"
#include "runtime/io/notation.h"
#include "runtime/io/print_atom.h"
#include "runtime/numbers/number.h"
#include "runtime/state.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

// Empty unless it is an interned symbol in Latin-1, as those that the printer looks for are.
std::string_view plain_name(Value v) {
  if (!jird_is_kind(v, JIRD_SYMBOL) || !is_interned(v) || is_wide(symbol_name(v))) return {};
  return as_text(narrow_chars(symbol_name(v)));
}

// Not procedures, which the optimizer may copy or share.
bool is_opaque_atom(Value v) {
  return jird_is_kind(v, JIRD_TABLE) || jird_is_kind(v, JIRD_PORT) || jird_is_kind(v, JIRD_FOREIGN);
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
  Printer(Vm* vm, std::string& text, PrintStyle style, size_t limit, Notation notation,
          Labels* labels)
      : vm_(vm), text_(text), style_(style), limit_(limit), notation_(notation), labels_(labels) {}

  PrintOutcome print(Value root) {
    text_.clear();
    begin(root, {}, style_ != PrintStyle::Display);
    while (!stack_.empty() && !is_circular_ && text_.size() <= limit_) advance(stack_.back());
    if (is_circular_) return PrintOutcome::Circular;
    if (text_.size() > limit_) return PrintOutcome::TooLong;
    if (style_ == PrintStyle::Pretty) text_ = lay_out_lines(text_, outline_);
    return PrintOutcome::Complete;
  }

 private:
  // What is left of an open object: some parts, then the elements of a list, then the closer.
  struct Frame {
    Parts parts = {};
    Value list = JIRD_NULL;
    Path path = {};
    char closer = '>';
    bool needs_space = true;
    bool quoted = false;
  };

  void begin(Value v, Path path, bool quoted) {
    while (is_compound(v)) {
      if (has_label(v) && !print_label(v)) return;
      enter(v, path);
      if (is_circular_) return;
      if (print_prefix(v)) continue;
      stack_.push_back(open(v));
      stack_.back().path = path;
      stack_.back().quoted = quoted || (jird_is_record(v) && is_gerbil());
      const bool is_form =
          text_.back() == '(' && jird_is_pair(v) && jird_is_kind(JIRD_CAR(v), JIRD_SYMBOL);
      return mark(is_form ? OutlineMark::Kind::OpenForm : OutlineMark::Kind::OpenData);
    }
    if (jird_is_kind(v, JIRD_SYNTAX) && vm_ != nullptr) return print_syntax(v);
    const size_t start = text_.size();
    append_atom(text_, v, {quoted, notation_.dialect, limit_});
    if (is_opaque_atom(v)) insert_serial_number(v, text_.find_first_of(" >", start));
  }

  void insert_serial_number(Value object, size_t position) {
    if (notation_.serial_number == nullptr || vm_ == nullptr) return;
    const Value number = notation_.serial_number(vm_, notation_.numbering, object);
    if (number != JIRD_FAILED) text_.insert(position, " #" + std::to_string(to_size(number)));
  }

  // The datum may lead back to the object, so this goes only one level down.
  void print_syntax(Value syntax) {
    const auto datum_of =
        std::bit_cast<Value (*)(Vm*, Value)>(jird_fixnum_value(jird_fields(syntax)[2]));
    text_ += "#<syntax " +
             print_to_string(nullptr, datum_of(vm_, syntax), PrintStyle::Write, limit_, notation_) +
             '>';
  }

  // If the value is printed as a prefix and a datum, prints the one and leaves the other.
  bool print_prefix(Value& v) {
    if (jird_is_kind(v, JIRD_BOX)) {
      text_ += "#&";
      v = jird_fields(v)[0];
      return true;
    }
    if (!is_gerbil() || !jird_is_pair(v)) return false;
    const Value rest = JIRD_CDR(v);
    if (!jird_is_pair(rest) || JIRD_CDR(rest) != JIRD_NULL || has_label(rest)) return false;
    const auto* found =
        std::ranges::find(kAbbreviations, plain_name(JIRD_CAR(v)), &Abbreviation::symbol);
    if (found == kAbbreviations.end() || (found->prefix[0] == '#' && !notation_.is_extended))
      return false;
    v = JIRD_CAR(rest);
    text_ += found->prefix;
    if (text_.back() == ',' && jird_is_symbolic(v) && string_size(symbol_name(v)) != 0 &&
        string_char(symbol_name(v), 0) == '@') {
      text_ += ' ';
    }
    return true;
  }

  Frame open(Value v) {
    if (jird_is_pair(v)) return open_list(v);
    const Parts parts = Parts::of(v);
    if (jird_is_vector(v)) {
      text_ += "#(";
      return {.parts = parts, .closer = ')', .needs_space = false};
    }
    if (jird_is_record(v)) {
      text_ += "#<";
      append_record_type_name(text_, type_of_record(v));
      if (parts.empty()) insert_serial_number(v, text_.size());
      return {.parts = parts};
    }
    if (jird_is_kind(v, JIRD_VALUES)) {
      text_ += "#<values";
      return {.parts = parts};
    }
    text_ += "#<error";
    const Value* fields = jird_fields(v);
    if (is_compound(fields[kErrorMessage])) {
      return {.parts = Parts({fields + kErrorMessage, 1}), .list = fields[kErrorIrritants]};
    }
    text_ += ' ';
    append_atom(text_, fields[kErrorMessage], {true, notation_.dialect, limit_});
    return {.list = fields[kErrorIrritants]};
  }

  Frame open_list(Value list) {
    const Value rest = JIRD_CDR(list);
    if (notation_.is_extended && (rest == JIRD_NULL || (jird_is_pair(rest) && !has_label(rest)))) {
      const std::string_view head = plain_name(JIRD_CAR(list));
      if (head == kBracketHead || head == kBraceHead) {
        text_ += head == kBracketHead ? '[' : '{';
        return {.list = rest, .closer = closer_of(text_.back()), .needs_space = false};
      }
    }
    text_ += '(';
    return {
        .parts = Parts({&JIRD_CAR(list), 1}), .list = rest, .closer = ')', .needs_space = false};
  }

  void advance(Frame& frame) {
    if (frame.parts.empty() && frame.list == JIRD_NULL) {
      text_ += frame.closer;
      stack_.pop_back();
      return mark(OutlineMark::Kind::Close);
    }
    if (frame.needs_space) {
      mark(OutlineMark::Kind::Space);
      text_ += ' ';
    }
    frame.needs_space = true;
    const Value next = frame.parts.empty() ? take_from_list(frame) : take_part(frame.parts);
    begin(next, frame.path, frame.quoted);
  }

  Value take_part(Parts& parts) {
    if (parts.name() != JIRD_FALSE) {
      append_atom(text_, parts.name(), {false, notation_.dialect, limit_});
      text_ += ": ";
    }
    return parts.take();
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

  void mark(OutlineMark::Kind kind) {
    if (style_ == PrintStyle::Pretty) outline_.push_back({kind, text_.size()});
  }

  [[nodiscard]] bool is_gerbil() const { return notation_.dialect == Dialect::Gerbil; }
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

  Vm* vm_;
  std::string& text_;
  PrintStyle style_;
  size_t limit_;
  Notation notation_;
  Labels* labels_;
  int64_t label_count_ = 0;
  bool is_circular_ = false;
  std::vector<Frame> stack_;
  Outline outline_;
};

}  // namespace

Notation gerbil_notation(Value numbering, bool is_extended) {
  return {Dialect::Gerbil, is_extended, serial_number, numbering};
}

size_t longest_text(Vm* vm) { return state_of(vm).heap.limit / 2; }

PrintOutcome print_value(Vm* vm, std::string& text, Value value, PrintStyle style, size_t limit,
                         Notation notation) {
  const bool all_shared = style == PrintStyle::WriteShared && is_compound(value);
  if (!all_shared) {
    const PrintOutcome outcome = Printer(vm, text, style, limit, notation, nullptr).print(value);
    if (outcome != PrintOutcome::Circular || style == PrintStyle::WriteSimple) return outcome;
  }
  Labels labels = find_labels(value, all_shared);
  return Printer(vm, text, style, limit, notation, &labels).print(value);
}

std::string print_to_string(Vm* vm, Value value, PrintStyle style, size_t limit,
                            Notation notation) {
  std::string text;
  if (print_value(vm, text, value, style, limit, notation) == PrintOutcome::Complete) return text;
  size_t size = std::min(limit, text.size());
  while (is_continuation_byte(text[size])) --size;
  text.resize(size);
  return text += "...";
}

}  // namespace jird
