#include "frontend/libraries/features.h"

#include <algorithm>
#include <array>

#include "frontend/libraries/module_names.h"

namespace jird {
namespace {

constexpr auto kFeatures = std::to_array<std::string_view>({
    "r7rs",
    "exact-closed",
    "exact-complex",
    "exact-rational",
    "ieee-float",
    "full-unicode",
    "ratios",
    "jird",
    "posix",
    "unix",
    "little-endian",
    "lp64",
#if defined(__linux__)
    "linux",
    "gnu-linux",
#elif defined(__APPLE__)
    "darwin",
#elif defined(__FreeBSD__)
    "bsd",
    "freebsd",
#elif defined(__NetBSD__)
    "bsd",
    "netbsd",
#endif
#if defined(__x86_64__)
    "x86-64",
#elif defined(__aarch64__)
    "aarch64",
#endif
});

bool holds(Expander& x, Syntax* requirement) {
  if (requirement->is_identifier()) {
    return std::ranges::count(kFeatures, x.spelling(requirement)) > 0;
  }
  constexpr std::string_view kExpected = "a feature, or a test with and, or, not or library";
  const Expander::Nesting nesting(x, requirement);
  const auto parts = x.parse_list(requirement, kExpected, 1);
  const SyntaxList operands = SyntaxList(parts).subspan(1);
  const auto operand_holds = [&](Syntax* operand) { return holds(x, operand); };
  if (x.store.is_spelled(parts[0], "and")) return std::ranges::all_of(operands, operand_holds);
  if (x.store.is_spelled(parts[0], "or")) return std::ranges::any_of(operands, operand_holds);
  if (operands.size() == 1) {
    if (x.store.is_spelled(parts[0], "not")) return !holds(x, operands[0]);
    if (x.store.is_spelled(parts[0], "library")) return module_exists(x, operands[0]);
  }
  x.reject_shape(requirement, kExpected);
}

}  // namespace

std::span<const std::string_view> features() { return kFeatures; }

std::vector<Syntax*> choose_by_features(Expander& x, SyntaxList clauses) {
  for (size_t i = 0; i < clauses.size(); ++i) {
    Syntax* requirement = x.parse_list(clauses[i], "a clause (requirement form ...)", 1)[0];
    const bool is_else = x.store.is_spelled(requirement, kElse.name);
    if (is_else && i + 1 != clauses.size()) x.reject(kElseNotLast, clauses[i]);
    if (is_else || holds(x, requirement)) return clauses[i]->cdr()->items();
  }
  return {};
}

}  // namespace jird
