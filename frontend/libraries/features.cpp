#include "frontend/libraries/features.h"

#include <algorithm>
#include <array>

#include "frontend/libraries/module_names.h"
#include "frontend/macros/run_scheme.h"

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
    "gerbil",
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
    "x86_64",
#elif defined(__aarch64__)
    "aarch64",
#endif
});

bool is_bound(Expander& x, Syntax* id) {
  return !std::holds_alternative<Unbound>(x.look_up(x.parse_identifier(id)).meaning);
}

bool has_feature(Expander& x, const Syntax* id) {
  const std::string name = x.spelling(id);
  const Module& module = x.environment.module();
  if (name == "gerbil-module") return module.is_gerbil && !module.is_interactive;
  return std::ranges::count(kFeatures, name) > 0 ||
         x.look_up(id).meaning == Meaning(&kProvidedFeature);
}

bool holds(Expander& x, Syntax* requirement) {
  if (requirement->is_identifier()) return has_feature(x, requirement);
  constexpr std::string_view kExpected = "a feature, or a test with and, or, not or library";
  const Expander::Nesting nesting(x, requirement);
  const auto parts = x.parse_list(requirement, kExpected, 1);
  const SyntaxList operands = SyntaxList(parts).subspan(1);
  const auto operand_holds = [&](Syntax* operand) { return holds(x, operand); };
  if (x.store.is_spelled(parts[0], "and")) return std::ranges::all_of(operands, operand_holds);
  if (x.store.is_spelled(parts[0], "or")) return std::ranges::any_of(operands, operand_holds);
  if (x.environment.module().is_gerbil) {
    if (x.store.is_spelled(parts[0], "unquote") && operands.size() == 1) {
      return evaluate_for_syntax(x, operands[0]) != JIRD_FALSE;
    }
    if (x.store.is_spelled(parts[0], "not")) return std::ranges::none_of(operands, operand_holds);
    if (x.store.is_spelled(parts[0], "defined")) {
      return std::ranges::all_of(operands, [&](Syntax* id) { return is_bound(x, id); });
    }
  }
  if (operands.size() == 1) {
    if (x.store.is_spelled(parts[0], "not")) return !holds(x, operands[0]);
    if (x.store.is_spelled(parts[0], "library")) return module_exists(x, operands[0]);
  }
  x.reject_shape(requirement, kExpected);
}

}  // namespace

constexpr CoreForm kProvidedFeature{"%feature"};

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
