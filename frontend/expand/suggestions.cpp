#include "frontend/expand/suggestions.h"

#include <algorithm>

#include "frontend/edit_distance.h"
#include "frontend/libraries/catalog.h"
#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

constexpr size_t kLongestComparedName = 100;

const Name* nearest_name(const SyntaxStore& store, const Name* name,
                         std::span<const Name* const> candidates) {
  const std::string wanted = store.spelling(name);
  if (wanted.size() > kLongestComparedName) return nullptr;
  const Name* best = nullptr;
  // Ties go to the first in alphabetical order.
  std::pair<size_t, std::string> best_rank{std::min<size_t>(wanted.size() / 3, 3) + 1, ""};
  for (const Name* candidate : candidates) {
    std::string spelling = store.spelling(candidate);
    const auto [shorter, longer] = std::minmax({spelling.size(), wanted.size()});
    if (candidate->symbol == name->symbol || longer - shorter > best_rank.first) continue;
    const size_t distance = edit_distance(wanted, spelling);
    if (std::pair rank{distance, std::move(spelling)}; rank < best_rank) {
      best_rank = std::move(rank);
      best = candidate;
    }
  }
  return best;
}

}  // namespace

std::vector<const Name*> names_in_reach(Expander& x) {
  std::vector<const Name*> names = x.environment.visible_names();
  const Module& module = x.environment.module();
  // An interactive top level binds a name as soon as something refers to it.
  std::erase_if(names, [&](const Name* name) {
    const Binding* binding = module.is_interactive ? module.find(name) : nullptr;
    return binding != nullptr && !binding->span;
  });
  for (const Module* outer = module.parent; outer != nullptr; outer = outer->parent) {
    for (const auto& [name, binding] : outer->bindings()) {
      if (name->mark == nullptr) names.push_back(name);
    }
  }
  if (module.prelude != nullptr) {
    for (const Export& item : module.prelude->exports()) names.push_back(item.name);
  }
  return names;
}

void suggest_near_name(Expander& x, const Syntax* id, std::span<const Name* const> candidates,
                       Diagnostic& error) {
  if (const Name* near = nearest_name(x.store, id->name(), candidates)) {
    error.message += fmt::format("; did you mean `{}`?", x.store.spelling(near));
  }
}

void suggest_binding(Expander& x, const Syntax* id, Diagnostic& error) {
  const Name* name = x.store.name(id->name()->symbol);
  for (const Module* module : x.libraries.modules()) {
    if (module->is_stdlib) continue;
    const Binding* found = module->find(name);
    if (found == nullptr || found->is_imported) continue;
    const bool is_exported = std::ranges::count(module->exports(), name, &Export::name) > 0;
    error.label(found->span,
                fmt::format(fmt::runtime(is_exported ? "{} exports it, but it is not imported here"
                                                     : "{} defines it, but does not export it"),
                            module->name));
    return;
  }
  if (const auto library = standard_module_exporting(x, name)) {
    error.message += fmt::format("; it needs (import {})", *library);
  } else {
    suggest_near_name(x, id, names_in_reach(x), error);
  }
}

bool may_be_syntax(Expander& x, const Syntax* id) {
  if (std::holds_alternative<Broken>(x.environment.resolve(id->name()).meaning)) return true;
  const Name* name = x.store.name(id->name()->symbol);
  if (standard_module_exporting(x, name)) return true;
  const Name* near = nearest_name(x.store, name, names_in_reach(x));
  if (near == nullptr) return true;
  const Meaning& meaning = x.environment.resolve(near).meaning;
  return !std::holds_alternative<ast::Variable*>(meaning) &&
         !std::holds_alternative<PrimId>(meaning);
}

}  // namespace jird
