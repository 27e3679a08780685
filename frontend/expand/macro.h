#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "frontend/module.h"

namespace jird {

class Expander;
struct MacroKind;

// All that an interface file keeps of a macro. A kind uses the parts that it needs.
struct MacroRecipe {
  const MacroKind* kind;
  Context definition;
  Syntax* source = nullptr;
  std::vector<Meaning> meanings = {};
};

struct MacroKind {
  std::string_view name;
  // Makes a macro again from a saved recipe, in any context. It runs no Scheme and cannot fail.
  std::unique_ptr<Macro> (*restore)(Expander&, const MacroRecipe&);
};

// What a keyword means, unless it is a `CoreForm`.
class Macro {
 public:
  explicit Macro(MacroRecipe recipe) : recipe_(std::move(recipe)) {}
  virtual ~Macro() = default;

  [[nodiscard]] const MacroRecipe& recipe() const { return recipe_; }
  [[nodiscard]] Context definition() const { return recipe_.definition; }
  // What replaces `mark->use`. All that it introduces carries the mark.
  virtual Syntax* transform(Expander& x, const Mark* mark) const = 0;

 private:
  MacroRecipe recipe_;
};

using MacroKinds = std::span<const MacroKind* const>;

MacroKinds transformer_kinds();
MacroKinds class_macro_kinds();
MacroKinds gerbil_macro_kinds();

}  // namespace jird
