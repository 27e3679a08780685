// Bold and coloured text on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace jird {

namespace style {
constexpr std::string_view kBold = "1";
constexpr std::string_view kDim = "2";
constexpr std::string_view kGreen = "32";
constexpr std::string_view kCyan = "36";
constexpr std::string_view kBoldRed = "1;31";
constexpr std::string_view kBoldGreen = "1;32";
constexpr std::string_view kBoldYellow = "1;33";
constexpr std::string_view kBoldMagenta = "1;35";
constexpr std::string_view kBoldCyan = "1;36";
}  // namespace style

// Without `colour`, the text as it is.
inline std::string styled(std::string_view code, std::string_view text, bool colour) {
  if (!colour) return std::string(text);
  return std::string("\033[").append(code).append("m").append(text).append("\033[0m");
}

}  // namespace jird
