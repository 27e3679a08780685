// The comments that the reference quotes.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "driver/doc/entry.h"
#include "frontend/source.h"

namespace jird::doc {

// Its lines, without the semicolons.
using Comment = std::vector<std::string_view>;

// A module whose first comment has this line is left out of the reference.
constexpr std::string_view kInternalMark = "For the library's own use.";

inline std::string_view without_leading(std::string_view characters, std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

inline Comment first_comment(std::string_view source) {
  Comment lines;
  for (size_t start = 0; start < source.size();) {
    const size_t end = std::min(source.find('\n', start), source.size());
    const std::string_view line = source.substr(start, end - start);
    if (line.starts_with(';')) lines.push_back(without_leading("; ", line));
    if (!line.starts_with(';') && !line.starts_with("#!")) break;
    start = end + 1;
  }
  return lines;
}

// The comment directly above a form that starts its line, up to the first empty line in it.
inline Comment comment_above(const SourceMap& sources, Span form) {
  if (!form) return {};
  const Location at = sources.locate(form);
  const std::string_view source = at.file->text;
  const auto between = [&](size_t start, size_t end) { return source.substr(start, end - start); };
  const auto& starts = at.file->line_starts;
  const std::string_view before = between(starts[at.line - 1], form.begin - at.file->first_offset);
  if (!without_leading(" \t(", before).empty()) return {};
  Comment lines;
  for (size_t above = at.line - 1; above > 0; --above) {
    const auto line = without_leading(" \t", between(starts[above - 1], starts[above] - 1));
    if (!line.starts_with(';')) break;
    lines.insert(lines.begin(), without_leading("; \r", line));
  }
  lines.erase(std::ranges::find(lines, ""), lines.end());
  return lines;
}

inline std::string prose_of(const Comment& comment) {
  std::string text;
  for (const std::string_view line : comment) {
    if (line != kInternalMark) add_sentences(text, line.substr(0, line.find('\r')));
  }
  return text;
}

}  // namespace jird::doc
