#include "frontend/classes/class_pattern.h"

#include <string>

#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string, size_t> kTooManyParts{
    "too-many-parts", "this is one part too many: the slots of `{}` number {}"};

}  // namespace

std::optional<ClassPattern> parse_class_pattern(Expander& x, Syntax* pattern) {
  const ClassInfo* info = pattern->is_pair() ? find_class(x, pattern->car()) : nullptr;
  if (info == nullptr) return std::nullopt;
  ClassPattern parsed{pattern, info};
  const auto parts = x.parse_list(pattern->cdr(), "a list of patterns for the slots");
  if (info->is_struct) {
    const size_t count = info->slots.size();
    if (parts.size() > count) {
      x.reject(kTooManyParts, parts[count], x.spelling(pattern->car()), count);
    }
    for (Syntax* part : parts) parsed.parts.push_back({part, parsed.parts.size()});
    return parsed;
  }
  for (size_t i = 0; i < parts.size(); i += 2) {
    const std::string key = keyword_name(x, parts[i]);
    if (key.empty() || i + 1 == parts.size())
      x.reject_shape(parts[i], "a slot's keyword and a pattern");
    const std::optional<size_t> slot = info->position_of(x.datums.symbol(key));
    if (!slot) x.reject(kUnknownSlot, parts[i], x.spelling(pattern->car()), key);
    parsed.parts.push_back({parts[i + 1], *slot});
  }
  return parsed;
}

}  // namespace jird
