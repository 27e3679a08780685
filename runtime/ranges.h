// In place of `std::views` and of the algorithms that return a `subrange`, which clang before 16
// cannot compile with GCC's library.
#pragma once

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

namespace jird {

template <typename Range>
struct Reversed {
  Range range;  // a reference, unless it was a temporary

  auto begin() { return std::rbegin(range); }
  auto end() { return std::rend(range); }
};

// For a `for` loop.
template <typename Range>
Reversed<Range> reversed(Range&& range) {
  return {std::forward<Range>(range)};
}

template <typename Item>
void sort_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// The parts between separators, empty ones too. An empty text has none.
inline std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; !text.empty() && start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

}  // namespace jird
