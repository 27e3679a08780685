#include "backend/c/text.h"

#include <fmt/core.h>

#include "runtime/symbols.h"

namespace jird::c {
namespace {

constexpr size_t kMaxSpelled = 80;

bool is_alphanumeric(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c < 'Z');
}

}  // namespace

// `-` becomes `_`, and `Z` starts an escape: two hex digits, or `Z` and the hash of a long text.
std::string identifier(std::string_view text) {
  std::string result;
  for (const char c : text.substr(0, kMaxSpelled)) {
    if (is_alphanumeric(c) || c == '-') {
      result += c == '-' ? '_' : c;
    } else {
      result += fmt::format("Z{:02x}", static_cast<uint8_t>(c));
    }
  }
  return text.size() <= kMaxSpelled ? result : fmt::format("{}ZZ{:x}", result, hash_text(text));
}

}  // namespace jird::c
