// Static data as top-level assembly, which clang takes many times faster than initializers.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace jird::c {

class AssemblySection {
 public:
  explicit AssemblySection(std::string_view name) : name_(name) {}

  // A word is a number, or an array's name plus a number.
  void add_array(std::string_view name, std::span<const std::string> words) {
    if (words.empty()) return;
    lines_.append("\".globl ").append(name).append("\\n").append(name) += ':';
    for (size_t i = 0; i < words.size(); ++i) {
      lines_.append(i % kWordsPerLine == 0 ? "\\n\"\n\".quad " : ",").append(words[i]);
    }
    lines_ += "\\n\"\n";
  }

  [[nodiscard]] std::string definitions() const {
    if (lines_.empty()) return "";
    return "__asm__(\".pushsection " + name_ + ",\\\"aw\\\",%progbits\\n.balign 8\\n\"\n" + lines_ +
           "\".popsection\");\n";
  }

 private:
  static constexpr size_t kWordsPerLine = 8;

  std::string name_;
  std::string lines_;
};

}  // namespace jird::c
