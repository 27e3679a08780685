// Small things that the forms of this folder share.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

// Keywords and values by turns. It rejects a keyword that is not `known`.
std::vector<std::pair<std::string, Syntax*>> parse_options(Expander& x, SyntaxList items,
                                                           std::span<const std::string_view> known);

// For the rows that have no name in `PrimId`.
ast::Node* call_primitive(const Builder& make, std::string_view name, Nodes args);
// A reference to a variable of the module gerbil/core/`module`.
ast::Node* library_value(Expander& x, std::string_view module, std::string_view name,
                         Syntax* where);
// The same form without a place. What is made there blames its errors on its callers.
Syntax* without_place(Expander& x, Syntax* form);

// Adds a form that is a `def`.
void add_definition(Expander& x, Syntax* definition, Body& body);

// The method that an object has for a name, or that comes after a type. Without one, it raises.
ast::Node* find_method(Expander& x, Syntax* where, ast::Variable* object, Datum name,
                       ast::Node* after = nullptr);

struct FinalStruct {
  Value name;
  Value id;  // what `class-type-id` gives
  Value slots = JIRD_NULL;
  bool is_transparent = false;
  Nodes supers = {};
};
// Gives its record type.
ast::Node* make_final_struct(Expander& x, const Builder& make, FinalStruct parts);

// The tables of this folder's forms.
CoreForms annotation_forms();
CoreForms class_definition_forms();
CoreForms dispatcher_forms();
CoreForms interface_forms();
CoreForms method_definition_forms();
CoreForms method_forms();
CoreForms system_class_forms();

}  // namespace jird
