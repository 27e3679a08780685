#pragma once

#include <string>
#include <string_view>

#include "runtime/io/lexer.h"

namespace jird {

// Gathers lines until they hold only whole forms.
class Entry {
 public:
  Entry(Vm* vm, Dialect dialect) : vm_(vm), state_{.dialect = dialect} {}

  // Takes a line with its ending.
  void add_line(std::string_view line);
  [[nodiscard]] bool is_complete() const {
    return position_ == text_.size() && depth_ == 0 && !awaits_datum_;
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Vm* vm_;
  std::string text_;
  size_t position_ = 0;
  LexerState state_;
  size_t depth_ = 0;
  bool awaits_datum_ = false;  // after a prefix, such as a quote
};

}  // namespace jird
