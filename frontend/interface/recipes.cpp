// The kinds of macro that an interface can hold, and what the recipe of each has.
#include <algorithm>
#include <span>

#include "frontend/classes/class_info.h"
#include "frontend/classes/interface_info.h"
#include "frontend/expand/syntax_rules.h"
#include "frontend/interface/interface.h"
#include "frontend/macros/procedural.h"
#include "frontend/macros/transformer.h"

namespace jird::interface {
namespace {

bool starts_with_variable(const MacroRecipe& recipe) {
  return !recipe.meanings.empty() && std::holds_alternative<ast::Variable*>(recipe.meanings[0]);
}

// A class or an interface: its form, its descriptor, and those of its sort that it extends.
template <typename Info>
bool describes(const MacroRecipe& recipe, size_t min_length) {
  const auto is_info = [](const Meaning& meaning) {
    const auto* macro = std::get_if<const Macro*>(&meaning);
    return macro != nullptr && dynamic_cast<const Info*>(*macro) != nullptr;
  };
  return recipe.source->length() >= min_length && starts_with_variable(recipe) &&
         std::ranges::all_of(std::span(recipe.meanings).subspan(1), is_info);
}

}  // namespace

const MacroKind* find_macro_kind(std::string_view name) {
  for (const MacroKinds kinds : {transformer_kinds(), class_macro_kinds()}) {
    for (const MacroKind* kind : kinds) {
      if (kind->name == name) return kind;
    }
  }
  return nullptr;
}

bool is_complete(const MacroRecipe& recipe) {
  const MacroKind* kind = recipe.kind;
  if (kind == &kProceduralKind) return starts_with_variable(recipe);
  if (kind == nullptr || recipe.source == nullptr) return false;
  if (kind == &kAliasKind) return recipe.source->is_identifier();
  if (kind == &kStructKind || kind == &kClassKind) return describes<ClassInfo>(recipe, 3);
  if (kind == &kInterfaceKind) return describes<InterfaceInfo>(recipe, 2);
  if (kind == &kRoleKind) {
    return recipe.source->kind() == Syntax::Kind::Atom && recipe.meanings.size() == 2 &&
           std::holds_alternative<const Macro*>(recipe.meanings[0]);
  }
  return recipe.source->is_pair() || (kind != &kR7rsRulesKind && kind != &kGerbilRulesKind);
}

}  // namespace jird::interface
