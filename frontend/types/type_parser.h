// From the syntax of a type to its normal form.
#pragma once

#include <functional>
#include <optional>

#include "frontend/diagnostics.h"
#include "frontend/syntax.h"
#include "frontend/types/kinds.h"
#include "frontend/types/type_table.h"

namespace jird {

using NamedVariables = std::vector<std::pair<const Name*, TypeId>>;

constexpr std::string_view kEffectRole = "an effect";
constexpr std::string_view kTypeClassRole = "a type class";
constexpr std::string_view kCapabilityRole = "a capability";
constexpr std::string_view kDataRole = "a data type";

// What the names in a type mean. Either function may be empty.
struct TypeScope {
  // For an identifier that is no built-in word and no variable of the type. Without an answer,
  // `Maybe` and the system classes go by their spelling, and any other name is an error.
  std::function<std::optional<TypeId>(Syntax* name)> type = {};
  // The binding of a predicate, capability, effect or type class; without an answer the name is an
  // error. If the function is empty, they need no declaration and go by their spelling.
  std::function<std::optional<ast::Variable*>(Syntax* name)> binding = {};
  bool allows_function = false;  // the whole may be a `lambda`
  // The kinds of the parameters of what `binding` gave, or of a data type. Nothing if it is not
  // what the role, such as "an effect", asks for.
  std::function<std::optional<Kinds>(ast::Variable* binding, std::string_view role)> kinds = {};
  bool is_effect = false;                // the whole is one
  NamedVariables* quantified = nullptr;  // receives those of a `forall` around the whole
};

// Puts them in the order of a `forall` around the body, with those that it drops last.
void order_as_bound(TypeTable& table, NamedVariables& variables, TypeId body);

// Nothing if it reported an error.
std::optional<TypeId> parse_type(Syntax* syntax, Datums& datums, Diagnostics& diagnostics,
                                 const TypeScope& scope = {});

}  // namespace jird
