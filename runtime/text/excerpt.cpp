#include "runtime/text/excerpt.h"

#include <algorithm>

#include "runtime/text/utf8.h"

namespace jird {
namespace {

// How many characters of a line are shown, and how many of those may precede the caret.
constexpr uint32_t kExcerptChars = 120;
constexpr uint32_t kCharsBeforeCaret = 80;
constexpr size_t kTabColumns = 4;
constexpr size_t kNumberColumns = 5;

// Terminal columns, for the common blocks of combining and of East Asian wide characters.
size_t columns_of(uint32_t code) {
  const auto within = [&](uint32_t low, uint32_t high) { return code >= low && code <= high; };
  if (code == '\t') return kTabColumns;
  if (within(0x300, 0x36F) || within(0x200B, 0x200D) || within(0xFE00, 0xFE0F)) return 0;
  const bool wide = within(0x1100, 0x115F) || within(0x2E80, 0xA4CF) || within(0xAC00, 0xD7A3) ||
                    within(0xF900, 0xFAFF) || within(0xFF01, 0xFF60) || within(0x1F300, 0x1FAFF) ||
                    within(0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

}  // namespace

size_t move_printable_char(std::string_view& text, std::string& out) {
  const DecodedChar next = decode_utf8(text);
  text.remove_prefix(next.size);
  if (next.code == '\t') {
    out.append(kTabColumns, ' ');
  } else {
    append_utf8(out, is_control(next.code) ? kReplacementChar : next.code);
  }
  return columns_of(next.code);
}

Excerpt make_excerpt(std::string_view text, uint32_t line, uint32_t column, size_t span_bytes) {
  std::string shown;
  uint32_t at = 1;
  if (column > kCharsBeforeCaret && text.size() > kExcerptChars) {
    shown = "...";
    for (; at < column - kCharsBeforeCaret / 2 && !text.empty(); ++at)
      text.remove_prefix(decode_utf8(text).size);
  }
  const uint32_t last = at + kExcerptChars;
  size_t indent = shown.size();
  for (; at < column && !text.empty(); ++at) indent += move_printable_char(text, shown);

  const size_t after_span = text.size() - std::min(text.size(), span_bytes);
  size_t marked = 0;
  for (; at < last && !text.empty(); ++at) {
    const bool in_span = text.size() > after_span;
    const size_t columns = move_printable_char(text, shown);
    if (in_span) marked += columns;
  }
  if (!text.empty()) shown += "...";

  std::string number = std::to_string(line);
  number.insert(0, kNumberColumns - std::min(kNumberColumns, number.size()), ' ');
  return {number + " | " + shown + '\n' + std::string(number.size(), ' ') + " | " +
              std::string(indent, ' '),
          '^' + std::string(std::max<size_t>(marked, 1) - 1, '~')};
}

}  // namespace jird
