#include "frontend/libraries/features.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <set>
#include <utility>

#include "frontend/libraries/libraries.h"
#include "frontend/libraries/module_names.h"
#include "frontend/libraries/target.h"
#include "frontend/macros/run_scheme.h"

namespace jird {
namespace {

constexpr SourceError<std::string, std::string_view, std::string> kUnavailableModule{
    "unavailable-module", "{} needs {}, and this program is for {}"};
constexpr SourceError<std::string, std::string_view, std::string> kMissingCLibrary{
    "missing-c-library", "{} needs {}, which jird does not have for {}"};

struct Requirement {
  std::string_view feature;
  std::string_view description;
  std::string_view debian_package = {};  // of a C library
};

constexpr auto kRequirements = std::to_array<Requirement>({
    {"linux", "Linux"},
    {"bsd", "a BSD kernel"},
    {"jird-openssl", "OpenSSL", "libssl-dev"},
    {"jird-sqlite", "SQLite", "libsqlite3-dev"},
    {"jird-zlib", "zlib", "zlib1g-dev"},
});

std::set<std::string> features_of_command_line;

bool is_bound(Expander& x, Syntax* id) {
  return !std::holds_alternative<Unbound>(x.look_up(x.parse_identifier(id)).meaning);
}

bool platform_has(Expander& x, std::string_view name) {
  const Platform platform = is_platform_feature(name) ? consult_platform(x) : this_platform();
  return std::ranges::count(platform.features(), name) > 0;
}

bool is_available(Expander& x, Syntax* name) {
  const std::optional<std::string> id = existing_module(x, name);
  if (!id) return false;
  const std::filesystem::path file = x.libraries.find(*id, x.environment.module().path);
  const std::string feature = x.libraries.files().is_stdlib(file) ? feature_needed_by(file) : "";
  return feature.empty() || platform_has(x, feature);
}

bool has_feature(Expander& x, const Syntax* id) {
  const std::string name = x.spelling(id);
  const Module& module = x.environment.module();
  if (name == "gerbil-module") return module.is_gerbil && !module.is_interactive;
  return platform_has(x, name) || (!module.is_stdlib && features_of_command_line.contains(name)) ||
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
    if (x.store.is_spelled(parts[0], "library")) return is_available(x, operands[0]);
  }
  x.reject_shape(requirement, kExpected);
}

}  // namespace

constexpr CoreForm kProvidedFeature{"%feature"};

void add_feature(std::string name) { features_of_command_line.insert(std::move(name)); }

std::string added_features() {
  std::string names;
  for (const std::string& name : features_of_command_line) names += '\n' + name;
  return names;
}

std::string feature_needed_by(const std::filesystem::path& file) {
  constexpr std::string_view kStart = "(require ";
  std::ifstream source(file);
  std::string line = ";";
  while (source && line.starts_with(';')) std::getline(source, line);
  return line.starts_with(kStart) ? line.substr(kStart.size(), line.find(')') - kStart.size()) : "";
}

void require_availability(Expander& x, Syntax* first_form, const Syntax* where) {
  if (!x.store.starts_with(first_form, "require")) return;
  const Syntax* feature = first_form->cdr()->car();
  const auto* needed = std::ranges::find(kRequirements, x.spelling(feature), &Requirement::feature);
  if (needed == kRequirements.end() || has_feature(x, feature)) return;
  const std::string& module = x.environment.module().name;
  const std::string platform = consult_platform(x).name();
  if (needed->debian_package.empty()) {
    x.report(kUnavailableModule, where, module, needed->description, platform)
        .note(fmt::format("`(cond-expand ({} ...) (else ...))` can choose between imports",
                          needed->feature));
  } else {
    x.report(kMissingCLibrary, where, module, needed->description, platform)
        .note(is_for_target(x)
                  ? fmt::format("give --sysroot a folder that has the target's {} (in Debian, {})",
                                needed->description, needed->debian_package)
                  : "this jird was configured without it");
  }
  throw FormRejected{};
}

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
