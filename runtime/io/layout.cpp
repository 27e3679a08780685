// A list stays on one line if it fits. Otherwise its items are aligned, as is usual for Lisp.
#include "runtime/io/layout.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/text/utf8.h"

namespace jird {
namespace {

using Kind = OutlineMark::Kind;

constexpr size_t kWidth = 79;
// Deep nesting stops moving right here, so that the text stays in proportion to the datum.
constexpr size_t kMaxIndent = 60;
// Operands are aligned behind an operator that is no longer than this.
constexpr size_t kMaxHangingHead = 12;

// These keep their first operand beside them, and indent the rest a little.
constexpr auto kFormsWithBody =
    std::to_array<std::string_view>({"case",          "def",           "def*",
                                     "defclass",      "define",        "define-record-type",
                                     "define-syntax", "define-values", "defmethod",
                                     "defrule",       "defrules",      "defstruct",
                                     "defsyntax",     "defvalues",     "lambda",
                                     "let",           "let*",          "let*-values",
                                     "let-values",    "letrec",        "letrec*",
                                     "match",         "parameterize",  "syntax-rules",
                                     "unless",        "when",          "while",
                                     "with",          "with-syntax"});

class Layout {
 public:
  Layout(std::string_view text, const Outline& outline)
      : text_(text), outline_(outline), ends_(outline.size()) {
    std::vector<size_t> open;
    for (size_t i = 0; i < outline.size(); ++i) {
      if (outline[i].kind == Kind::Close) {
        ends_[open.back()] = i;
        open.pop_back();
      } else if (outline[i].kind != Kind::Space) {
        open.push_back(i);
      }
    }
  }

  std::string run() {
    for (size_t i = 0; i < outline_.size(); ++i) {
      copy_to(outline_[i].offset);
      if (outline_[i].kind == Kind::Space) {
        separate(lists_.back());
      } else if (outline_[i].kind == Kind::Close) {
        lists_.pop_back();
      } else if (fits(i)) {
        i = ends_[i];
      } else {
        lists_.push_back(plan(i));
      }
    }
    copy_to(text_.size());
    return std::move(out_);
  }

 private:
  struct List {
    size_t indent;
    size_t spaces_to_keep;
  };

  [[nodiscard]] bool fits(size_t open) const {
    const size_t room = kWidth - std::min(kWidth, column_);
    const size_t closers =
        text_.substr(outline_[ends_[open]].offset, room).find_first_not_of(")]}>");
    const size_t end = outline_[ends_[open]].offset + std::min(closers, lists_.size());
    const std::string_view flat = text_.substr(copied_, end - copied_);
    return count_chars(flat.substr(0, 4 * (room + 1))) <= room;
  }

  [[nodiscard]] List plan(size_t open) const {
    if (outline_[open].kind == Kind::OpenData) return {column_, 0};
    const size_t head_end = outline_[open + 1].offset;
    const std::string_view head = text_.substr(copied_, head_end - copied_);
    if (std::ranges::find(kFormsWithBody, head) != kFormsWithBody.end()) {
      const bool is_named_let = head == "let" && open + 2 < ends_[open] &&
                                outline_[open + 2].kind == Kind::Space &&
                                text_[head_end + 1] != '(';
      return {column_ + 1, is_named_let ? 2U : 1U};
    }
    if (head == "begin") return {column_ + 1, 0};
    return head.size() <= kMaxHangingHead ? List{column_ + count_chars(head) + 1, 1}
                                          : List{column_, 0};
  }

  void separate(List& list) {
    if (list.spaces_to_keep != 0) {
      --list.spaces_to_keep;
      return;
    }
    ++copied_;
    column_ = std::min(list.indent, kMaxIndent);
    out_.append(1, '\n').append(column_, ' ');
  }

  void copy_to(size_t end) {
    const std::string_view piece = text_.substr(copied_, end - copied_);
    out_ += piece;
    column_ += count_chars(piece);
    copied_ = end;
  }

  std::string_view text_;
  const Outline& outline_;
  std::vector<size_t> ends_;  // for each opening mark, its closing one
  std::vector<List> lists_;   // those that are open, and broken
  std::string out_;
  size_t copied_ = 0;
  size_t column_ = 0;
};

}  // namespace

std::string lay_out_lines(std::string_view text, const Outline& outline) {
  return Layout(text, outline).run();
}

}  // namespace jird
