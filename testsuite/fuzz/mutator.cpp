#include "testsuite/fuzz/mutator.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "runtime/io/notation.h"

namespace jird::fuzz {

std::string Mutator::change_byte() {
  std::string changed(input_);
  char& byte = changed[pick(changed.size())];
  const std::array<size_t, 5> values{byte + pick(2) + 1, byte - pick(2) - 1, pick(4), pick(32),
                                     pick(256)};
  byte = static_cast<char>(values[pick(values.size())]);
  return changed;
}

std::string Mutator::change_datum(const Words& words) {
  const std::string_view datum = pick_datum(input_);
  const std::string_view other = pick(2) == 0 ? pick_datum(input_) : words[pick(words.size())];
  constexpr auto kChanges = std::to_array<std::string_view>(
      {"", "{1}", "{1}", "{1}", "{0} {1}", "{1} {0}", "({1} {0})", "({0})", "({0} . {1})"});
  return replace(datum, fmt::format(fmt::runtime(kChanges[pick(kChanges.size())]), datum, other));
}

std::string Mutator::graft(std::string_view other) {
  const std::string_view datum = pick_datum(input_);
  const std::string_view kept = pick(2) == 0 ? datum : "";
  return replace(datum, fmt::format("{} {}", kept, pick_datum(other)));
}

// A word or a list. It knows nothing of strings and comments.
std::string_view Mutator::pick_datum(std::string_view text) {
  std::vector<std::string_view> data{text.substr(text.size())};
  std::vector<size_t> open;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t start = at;
    if (text[at] == '(' || text[at] == '[' || text[at] == '{') {
      open.push_back(at);
    } else if ((text[at] == ')' || text[at] == ']' || text[at] == '}') && !open.empty()) {
      data.push_back(text.substr(open.back(), at + 1 - open.back()));
      open.pop_back();
    } else if (!is_delimiter(text[at])) {
      while (at + 1 < text.size() && !is_delimiter(text[at + 1])) ++at;
      data.push_back(text.substr(start, at + 1 - start));
    }
  }
  return data[pick(data.size())];
}

std::string Mutator::replace(std::string_view datum, std::string_view text) const {
  const size_t start = datum.data() - input_.data();
  return std::string(input_).replace(start, datum.size(), text);
}

}  // namespace jird::fuzz
