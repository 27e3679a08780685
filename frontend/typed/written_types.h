// Types as a program writes them, with the names that it has declared.
#pragma once

#include "frontend/typed/declarations.h"

namespace jird {

// Each gives `?` after an error, which is postponed. `options` has the flags of the scope.
TypeId expand_type(Expander& x, Syntax* syntax, TypeScope options = {});
// The `lambda` over some parameters, or with none the type itself.
TypeId expand_type_function(Expander& x, SyntaxList parameters, Syntax* body);
TypeId apply_type_function(TypeTable& table, TypeId function, TypeList arguments);

// `Name` or `(Name parameter ...)`.
struct DeclaredHead {
  Syntax* name;
  std::vector<Syntax*> parameters = {};

  // What the name of a data type, an effect or a type class means.
  TypeId type(TypeTable& table, ast::Variable* binding, uint32_t number = 0) const;
};
DeclaredHead parse_head(Expander& x, Syntax* head);
// New variables for the parameters of a `lambda`, or none for any other type.
std::vector<TypeId> parameters_of(TypeTable& table, TypeId function);
// The type of a constructor or an operation, with `variables` for the parameters of the head. Adds
// those of its own `forall`, which it opens. Rejects the form if the type has an error.
TypeId expand_member_type(Expander& x, const DeclaredHead& head, Syntax* written,
                          std::vector<TypeId>& variables);

// The same syntax, with names that mean what they do here wherever it is parsed.
Syntax* pinned_here(Expander& x, Syntax* syntax);
// `(word item ...)`, at the place of `model`.
Syntax* type_form(Expander& x, Syntax* model, std::string_view word, SyntaxList items);

// The variable that a name means if it is a declaration of that sort, and otherwise an error.
ast::Variable* resolve_declared(Expander& x, Syntax* id, Declaration::Sort sort,
                                std::string_view role);

// Type variables that written types may name while it lives.
class TypeVariableScope {
 public:
  TypeVariableScope(Expander& x, const NamedVariables& variables);
  // Those of the variable's `sig`. It may be null.
  TypeVariableScope(Expander& x, const ast::Variable* defined);
  ~TypeVariableScope();
  TypeVariableScope(const TypeVariableScope&) = delete;
  TypeVariableScope& operator=(const TypeVariableScope&) = delete;

 private:
  void add(Expander& x, const NamedVariables& variables);

  Registry* registry_ = nullptr;
  size_t outer_count_ = 0;
};

}  // namespace jird
