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
  // Makes a macro again from a saved recipe, during a lookup. It looks up nothing and cannot fail.
  std::unique_ptr<Macro> (*restore)(Expander&, const MacroRecipe&);
};

// The places where a keyword may stand, other than at the head of a form.
enum class MacroRole : uint8_t {
  Identifier,  // alone, as an expression
  AssignName,  // (set! keyword value)
  AssignCall,  // (set! (keyword operand ...) value)
  Pattern,     // at the head of a pattern of `match`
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
  // The macro, often this one, that expands such a use. Null if the keyword has no such role.
  virtual const Macro* in_role(Expander& /*x*/, MacroRole /*role*/) const { return nullptr; }

 private:
  MacroRecipe recipe_;
};

// The `restore` of a kind whose macros need only their recipe.
template <typename Kind>
std::unique_ptr<Macro> restore_as(Expander& /*x*/, const MacroRecipe& recipe) {
  return std::make_unique<Kind>(recipe);
}

// Another name for the identifier in the recipe's `source`. `Environment` sees through it.
extern const MacroKind kAliasKind;

using MacroKinds = std::span<const MacroKind* const>;

MacroKinds transformer_kinds();
MacroKinds class_macro_kinds();

}  // namespace jird
