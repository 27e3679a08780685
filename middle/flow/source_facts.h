// What diagnosis reads off the core language, and off the module's macros.
#pragma once

#include <optional>
#include <unordered_set>

#include "frontend/expand/expander.h"
#include "frontend/types/type_id.h"
#include "middle/static/outside_stores.h"

namespace jird::ir {

class SourceFacts {
 public:
  // Declares the classes that the steps define.
  SourceFacts(Expander& x, const Module& module, const Steps& steps);

  // Whether a `Lambda` stands for a named `let`, a `do` or a `let-values`.
  [[nodiscard]] bool is_binding_form(const ast::Node* lambda) const {
    return binding_forms_.contains(lambda);
  }

  [[nodiscard]] bool may_be_assigned_outside(const ast::Variable& variable) const {
    return outside_stores_.may_reach(variable, false);
  }
  // The class, if the variable holds a record type.
  [[nodiscard]] std::optional<TypeId> class_in(const ast::Variable& variable) const;

 private:
  void visit(const ast::Node& node);
  void declare_class(const ast::Binding& binding);

  Datums& datums_;
  std::unordered_set<const ast::Node*> binding_forms_;
  statics::OutsideStores outside_stores_;
};

}  // namespace jird::ir
