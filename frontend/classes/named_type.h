// What the macros that stand for a class and for an interface have in common.
#pragma once

#include <fmt/format.h>

#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/expand/macro.h"

namespace jird {

// It happens during a lookup, and is no part of the work on the form at hand.
template <typename Info>
std::unique_ptr<Macro> restore_type(Expander& x, const MacroRecipe& recipe) {
  const Expander::SavedBudget budget(x);
  x.renew_budget(recipe.source);
  return std::make_unique<Info>(x, recipe);
}

// The superclasses or the mixins, which follow the record type among the meanings of its recipe.
template <typename Info>
std::vector<const Info*> parents_of(const Info& info) {
  std::vector<const Info*> parents;
  for (const Meaning& parent : std::span(info.recipe().meanings).subspan(1)) {
    parents.push_back(&dynamic_cast<const Info&>(*std::get<const Macro*>(parent)));
  }
  return parents;
}

// Fills in a pattern of class_names.h, as if the result were written where `context` is.
inline Syntax* derive_name(Expander& x, const Syntax* context, std::string_view pattern,
                           const Syntax* type, std::string_view member) {
  return x.store.identifier_like(context,
                                 fmt::format(fmt::runtime(pattern), x.spelling(type), member));
}

}  // namespace jird
