// What the compiler knows of an interface. It is the meaning of the interface's name.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

constexpr SourceError<std::string, std::string> kUnknownMethod{"unknown-method",
                                                               "`{}` has no method `{}`"};

// An `interface` form, taken apart.
struct InterfaceSyntax {
  struct Method {
    Syntax* form;  // (name parameter ...)
    Syntax* result = nullptr;

    [[nodiscard]] Datum name() const { return form->car()->name()->symbol; }
  };

  Syntax* name;
  std::vector<Syntax*> mixins = {};
  std::vector<Method> methods = {};
};
InterfaceSyntax parse_interface(Expander& x, Syntax* form);

class InterfaceInfo : public Macro {
 public:
  struct Method {
    const InterfaceInfo* owner;
    const InterfaceSyntax::Method* declared;

    // Its declaration, as that reads at `where`.
    InterfaceSyntax::Method at(Expander& x, Syntax* where) const;
  };

  // The meanings of the recipe are the variable that holds the type of its views, and the mixins.
  InterfaceInfo(Expander& x, MacroRecipe recipe);

  Syntax* transform(Expander& x, const Mark* mark) const override;
  const Macro* in_role(Expander& x, MacroRole role) const override;

  [[nodiscard]] ast::Variable* type() const {
    return std::get<ast::Variable*>(recipe().meanings[0]);
  }
  [[nodiscard]] std::vector<const InterfaceInfo*> mixins() const;
  [[nodiscard]] const Method* find_method(Datum name) const;
  // The name to which a class binds a method for this interface alone.
  Datum selector(Expander& x, Datum method) const;
  // A name that the definition binds. In the pattern, {0} is the interface and {1} the method.
  Syntax* derived_name(Expander& x, std::string_view pattern, std::string_view method = {}) const;

  // A view of the value. If there can be none, `cast` raises an error and `try_cast` gives #f.
  ast::Node* cast(Expander& x, const Builder& make, ast::Node* value) const;
  ast::Node* try_cast(Expander& x, const Builder& make, ast::Node* value) const;
  // For each method, the list of the names that it may be bound to, the best first.
  ast::Node* selectors(Expander& x, const Builder& make) const;

  const InterfaceSyntax syntax;
  std::vector<const InterfaceInfo*> precedence;  // from itself on, each before its mixins
  std::vector<Method> methods;                   // in the order of a view

 private:
  ast::Node* cast_or(Expander& x, const Builder& make, ast::Node* value, ast::Node* fail) const;

  std::unordered_map<Datum, size_t> positions_;
  std::string selector_prefix_;
  Datum selectors_{};
};

extern const MacroKind kInterfaceKind;

// Rejects what names no interface. It sees through `deftype`.
const InterfaceInfo& resolve_interface(Expander& x, Syntax* name);

}  // namespace jird
