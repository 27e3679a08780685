// Keywords that are bound to the value of an expression one phase up: a transformer procedure, an
// object that stands for one, or data for `syntax-local-value`.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "frontend/expand/expander.h"

namespace jird {

extern const MacroKind kProceduralKind;

// The value of a top-level one is a hidden variable, which is the recipe's only meaning.
class ProceduralMacro final : public Macro {
 public:
  using Macro::Macro;

  // `expand_value` is called one phase up.
  static Meaning define(Expander& x, Syntax* where, Context definition,
                        const std::function<ast::Node*()>& expand_value);

  // Computes it on first use.
  Value value(Expander& x, Syntax* use) const;

  Syntax* transform(Expander& x, const Mark* mark) const override;
  const Macro* in_role(Expander& x, MacroRole role) const override;

 private:
  void compute(Expander& x, Syntax* use, std::string_view activity) const;
  // The procedure with which an object expands that kind of use, or #f.
  Value method(Expander& x, std::string_view role, Syntax* use) const;

  ast::Node* local_code_ = nullptr;
  mutable std::optional<Datum> value_;
  mutable bool was_started_ = false;
};

}  // namespace jird
