// The core language: what is left of a program when every macro is expanded and every name
// resolved.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "frontend/datum.h"
#include "frontend/source.h"
#include "runtime/prim_table.h"

namespace jird::ast {

// How deep expressions may nest. Whatever walks them recursively runs on a stack that holds this.
constexpr uint32_t kMaxDepth = 100'000;

struct Node;

struct Variable {
  uint32_t id;  // its position in `Program::variables`
  std::string name;
  Span span;
  bool assigned = false;  // some `Assign` names it
  // For a top-level variable: its library, as in "scheme/base", or "" in the program itself.
  std::optional<std::string> module = {};
  // Does the work of any call to this variable whose argument count it takes.
  std::optional<PrimId> open_coded = {};
};

struct Constant {
  Datum datum;
};
struct Reference {
  Variable* variable;
};
struct Primitive {
  PrimId prim;
};
struct Assign {
  Variable* variable;
  Node* value;
};
struct If {
  Node* test;
  Node* consequent;
  Node* alternative;
};
struct Lambda {
  std::string name;  // of the variable that it is bound to, or empty
  std::vector<Variable*> params;
  bool has_rest;  // the last parameter takes the remaining arguments
  Node* body;
};
struct CaseLambda {
  std::string name;
  std::vector<Node*> clauses;  // each a Lambda with the same name
};
struct Call {
  Node* callee;
  std::vector<Node*> args;
};
// A contract: raises an error unless the value has the type. Its own value is unspecified.
struct Check {
  Node* value;
  TypeBits type;
};
// Without a variable, the value is computed for its effects.
struct Binding {
  Variable* variable;
  Node* value;
};
// Computes the bindings in order, and then the body. If `recursive`, it is a `letrec*`; otherwise
// a value refers only to earlier variables, as in `let`, `let*` and `begin`.
struct Scope {
  std::vector<Binding> bindings;
  Node* body;
  bool recursive;
};

struct Node {
  // The innermost form that the user wrote: for what a library macro introduced, the macro's use.
  // Code without a span in user code blames its errors on its caller.
  Span span;
  std::variant<Constant, Reference, Primitive, Assign, If, Lambda, CaseLambda, Call, Check, Scope>
      form;
};

// A program and all its libraries. Nodes form a tree: none is shared.
struct Program {
  // Every top-level form, in the order of execution. A variable is bound once; a second
  // definition is an `Assign`.
  std::vector<Binding> top_level;
  std::deque<Variable> variables;
  std::deque<Node> nodes;
};

}  // namespace jird::ast
