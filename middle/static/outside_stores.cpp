#include "middle/static/outside_stores.h"

#include <algorithm>
#include <utility>
#include <variant>

namespace jird::statics {

OutsideStores::OutsideStores(Expander& x, const Module& module) : module_(module) {
  if (module.is_open) return;
  for (const auto& [name, binding] : module.bindings()) {
    const auto* macro = std::get_if<const Macro*>(&binding.meaning);
    if (macro == nullptr || binding.is_imported) continue;
    const MacroRecipe& recipe = (*macro)->recipe();
    const bool is_type = std::ranges::count(class_macro_kinds(), recipe.kind) != 0;
    if (!is_type && recipe.source != nullptr && recipe.source->span()) {
      read_macro(x.sources.text_of(recipe.source->span()));
    }
  }
}

void OutsideStores::read_macro(std::string_view text) {
  constexpr std::string_view kDelimiters = " \t\r\n()[]{}'`,#";
  if (text.find('!') == std::string_view::npos) return;
  for (std::string_view previous; !text.empty();) {
    const std::string_view word = text.substr(0, text.find_first_of(kDelimiters));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (word.empty()) continue;
    mentioned_.insert(word);
    if (std::exchange(previous, word) == "set!") targets_.insert(word);
  }
}

bool OutsideStores::may_reach(const ast::Variable& variable, bool is_procedure) const {
  if (variable.module != &module_ || module_.is_open) return false;
  // A nested module leaves a summary for a variable that it assigns.
  return (is_procedure ? targets_ : mentioned_).contains(variable.name) ||
         (variable.assigned && facts_of(variable).summary.type);
}

}  // namespace jird::statics
