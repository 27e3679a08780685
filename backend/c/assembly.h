// Static data as top-level assembly, which clang takes many times faster than initializers.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace jird::c {

class AssemblySection {
 public:
  explicit AssemblySection(std::string_view name) : name_(name) {}

  // An array without words is left out. A word is a number, or an array's name plus a number.
  void start_array(std::string_view name) {
    array_ = name;
    word_count_ = 0;
  }
  void add_word(std::string_view word) {
    if (word_count_ == 0) lines_ += "\\n\"\n\".globl " + array_ + "\\n" + array_ + ':';
    lines_.append(word_count_++ % kWordsPerLine == 0 ? "\\n\"\n\".quad " : ",").append(word);
  }
  void add_array(std::string_view name, std::span<const std::string> words) {
    start_array(name);
    for (const std::string& word : words) add_word(word);
  }

  // Of the latest array.
  [[nodiscard]] size_t word_count() const { return word_count_; }

  // Leaves the section empty. It may be a hundred megabytes, so it is not copied about.
  void move_to(std::string& text) {
    if (lines_.empty()) return;
    text += "__asm__(\".pushsection " + name_ + ",\\\"aw\\\",%progbits\\n.balign 8";
    text += std::exchange(lines_, {});
    text += "\\n\"\n\".popsection\");\n";
  }

 private:
  static constexpr size_t kWordsPerLine = 8;

  std::string name_;
  std::string lines_;  // the last is still open
  std::string array_;
  size_t word_count_ = 0;
};

}  // namespace jird::c
