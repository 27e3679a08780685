// The expressions of :std/types expand to code that runs as it is, in unsigned code too. Beside the
// node of each, the checker finds what was written.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

struct TypedNode {
  enum class Kind : uint8_t {
    The,      // types: the written one
    Pack,     // types: the witnesses
    Unpack,   // types: the rigid variables; one clause
    Grant,    // types: the capability, on `any`
    Record,   // a label for each operand
    Variant,  // one label
    Select,   // likewise
    Extend,
    Restrict,
    Cases,
    Handler,  // types: the effect
    Handle,   // operands: the handler and the body
    TypeOf,   // becomes the text of its operand's type
    Faulty,   // its error is reported
  };
  // An `else` or a `return` has neither member nor label.
  struct Clause {
    Span span;
    ast::Variable* member = nullptr;  // a constructor or an operation
    std::string label = {};
    Variables variables = {};  // for an operation, the last is its continuation
    ast::Node* body = nullptr;
  };

  Kind kind;
  Nodes operands = {};
  std::vector<TypeId> types = {};
  std::vector<std::string> labels = {};
  std::vector<Clause> clauses = {};
};

struct TypedNodes {
  static constexpr bool kKeepsNoParts = true;

  std::unordered_map<const ast::Node*, TypedNode> all;
  // By module: a list that two shared would tie the interface of one to the other.
  std::map<std::pair<const Module*, std::vector<std::string>>, Datum> label_lists;
};

// Returns a new node that runs `code`.
ast::Node* typed_node(Expander& x, const Syntax* where, ast::Node* code, TypedNode written);
// Code of which nothing is known, in place of a form that has an error.
ast::Node* unknown_value(const Builder& make);
ast::Node* faulty_node(Expander& x, const Syntax* where);

// A call of a procedure of the module std/types/`module`.
ast::Node* call_support(Expander& x, const Builder& make, std::string_view module,
                        std::string_view name, Nodes args);
ast::Node* label_constant(Expander& x, const Builder& make, const std::string& label);
// One object for all lists of these labels, which are sorted.
ast::Node* label_list(Expander& x, const Builder& make, const std::vector<std::string>& labels);

ast::Node* record_of(Expander& x, const Builder& make,
                     const std::map<std::string, ast::Node*>& fields);
// The name of the struct in std/types/rows for a record of `count` fields, and a read of one.
std::string record_struct(size_t count);
ast::Node* field_of_record(Expander& x, const Builder& make, ast::Node* record, size_t count,
                           size_t position);

// A form whose value is the text of the type of this one.
Syntax* type_query(Expander& x, Syntax* expression);

CoreForms annotation_expression_forms();
CoreForms data_forms();
CoreForms effect_forms();
CoreForms handler_forms();
CoreForms row_forms();
CoreForms type_class_forms();

}  // namespace jird
