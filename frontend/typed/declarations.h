// The registries of :std/types. The name of a type, an effect, a type class or a capability is a
// variable without a value, and so is an instance. Its declaration is kept as one type among the
// facts of that variable. So it belongs to one compilation, follows the binding through imports,
// and is saved in interface files.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/expand/body.h"
#include "frontend/types/type_parser.h"

namespace jird {

struct Declaration {
  enum class Sort : uint8_t { Alias, Data, Effect, TypeClass, Instance, Capability };

  Sort sort;
  // What the name means, as a `lambda` if it has parameters. For an instance, its head.
  TypeId type = kAnyType;
  // Constructors, operations or methods. An instance has null for a method that it lacks.
  Variables members = {};
  // The record type of each constructor, the key of an effect, or the superclasses.
  Variables helpers = {};
  uint32_t covariant = 0;     // a bit for each parameter of a data type
  Variables predicates = {};  // of the constructors
};

// The name of the variable of each instance.
constexpr std::string_view kInstanceName = "%class instance";

// The variables of a `sig` or an instance, which scope over a definition.
struct Quantified {
  TypeId scheme;
  NamedVariables variables = {};
  bool is_method = false;  // the scheme is the head of its instance
};

// What is not finished while a module is being expanded.
struct Registry {
  static constexpr bool kKeepsNoParts = true;

  struct Pending {
    std::function<void()> complete;
    bool is_started = false;
  };

  bool is_used = false;
  std::unordered_map<const ast::Variable*, Pending> pending;
  size_t completing = 0;
  std::unordered_map<const ast::Variable*, ast::Variable*> owners;  // of constructors
  std::unordered_map<const Module*, Variables> new_data;
  std::unordered_set<const ast::Variable*> hoisted;
  std::unordered_map<const ast::Variable*, Quantified> quantified;
  NamedVariables in_scope;
  std::unordered_map<const Module*, std::vector<Diagnostic>> postponed;
};

// For a form of :std/types, whose syntax and nodes must then be kept.
Registry& use_registry(Expander& x);

// Binds `id`, unless that is null. `complete` fills in the declaration when it is first needed, and
// `preliminary` serves until then.
using Completion = std::function<void(ast::Variable*, Declaration&)>;
ast::Variable* declare(Expander& x, Body& body, Syntax* id, const Syntax* where,
                       const std::function<Declaration(ast::Variable*)>& preliminary,
                       Completion complete);
// Returns false if that is under way.
bool complete_declaration(Expander& x, const ast::Variable& variable);
// As it stands, perhaps preliminary. Nothing for any other variable.
std::optional<Declaration> declaration_of(TypeTable& table, const ast::Variable* variable);
// The data type that has this constructor, or null.
ast::Variable* data_type_of(Expander& x, const ast::Variable& constructor);
// Of a constructor or an operation.
size_t arity_of(TypeTable& table, const ast::Variable& member);
// How many methods a dictionary of the class has, with those of its superclasses.
size_t dictionary_size(TypeTable& table, const ast::Variable* type_class);
// Whether a value of the type is a procedure that takes dictionaries first.
bool takes_dictionaries(TypeTable& table, TypeId type);

// Defines something that may be used above its definition. With `id` null it is hidden.
ast::Variable* define_hoisted(Expander& x, Body& body, Syntax* id, const Syntax* where,
                              std::string name, Body::Deferred value);
void hoist_definitions(Expander& x, Steps& steps);

// Runs `action`, and returns whether it got through. Its errors wait for `finish_declarations`, so
// that they do not keep the rest of the module from being checked.
bool postponing_errors(Expander& x, const std::function<void()>& action);
// Call it before a module is checked.
void finish_declarations(Expander& x, const Module& module);

}  // namespace jird
