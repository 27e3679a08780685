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
#include "frontend/static_facts.h"
#include "runtime/prim_table.h"

namespace jird {
struct Module;
}

namespace jird::ast {

// How deep expressions may nest. Whatever walks them recursively runs on a stack that holds this.
constexpr uint32_t kMaxDepth = 100'000;

struct Node;

struct Variable {
  std::string name;
  Span span;
  bool assigned = false;  // some `Assign` names it
  // For a top-level variable: its module, and its position in `Module::variables`.
  Module* module = nullptr;
  uint32_t index = 0;
  // Does the work of any call to this variable whose argument count it takes.
  std::optional<PrimId> open_coded = {};
  // What its contract says, which a `set!` or a trusted contract may make false.
  std::optional<StaticType> annotation = {};
  // A parameter of an unchecked body: whoever calls, its first value fits the annotation.
  bool is_checked_on_entry = false;
  std::optional<TypeId> sig = {};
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
  // A typed `def` is two procedures. The entry applies the contracts, and calls the other.
  enum class Part : uint8_t { Whole, Entry, Unchecked };

  std::string name;  // of the variable that it is bound to, or empty
  std::vector<Variable*> params;
  bool has_rest;  // the last parameter takes the remaining arguments
  Node* body;
  Part part = Part::Whole;
  // Interface files do not keep these two.
  const Signature* signature = nullptr;
  bool expects_failure = false;  // it is the operand of `check-exception`
};
struct CaseLambda {
  std::string name;
  std::vector<Node*> clauses;            // each a Lambda with the same name
  const Signature* signature = nullptr;  // if the clauses stand for optional parameters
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
  // At the top level of jird's own library: the effect is wanted only if this variable is.
  Variable* serves = nullptr;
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
  const Claim* claim = nullptr;  // interface files do not keep it
};

// Calls visit(Node&) for each node directly inside this one.
template <typename Visit>
void for_each_part(const Node& node, Visit visit) {
  if (const auto* assign = std::get_if<Assign>(&node.form)) {
    visit(*assign->value);
  } else if (const auto* choice = std::get_if<If>(&node.form)) {
    for (Node* part : {choice->test, choice->consequent, choice->alternative}) visit(*part);
  } else if (const auto* lambda = std::get_if<Lambda>(&node.form)) {
    visit(*lambda->body);
  } else if (const auto* cases = std::get_if<CaseLambda>(&node.form)) {
    for (Node* clause : cases->clauses) visit(*clause);
  } else if (const auto* call = std::get_if<Call>(&node.form)) {
    visit(*call->callee);
    for (Node* arg : call->args) visit(*arg);
  } else if (const auto* check = std::get_if<Check>(&node.form)) {
    visit(*check->value);
  } else if (const auto* scope = std::get_if<Scope>(&node.form)) {
    for (const Binding& binding : scope->bindings) visit(*binding.value);
    visit(*scope->body);
  }
}

// Owns the variables and nodes of a compilation. Nodes form trees: none is shared.
struct Store {
  std::deque<Variable> variables;
  std::deque<Node> nodes;
  std::deque<Claim> claims;
  std::deque<Signature> signatures;
};

// Code that is compiled at once.
struct Program {
  // Top-level forms, in the order of execution. A variable is bound once; a second definition is
  // an `Assign`.
  std::vector<Binding> top_level;
  Node* result = nullptr;  // comes last, if there is one
  // Other programs define the variables that this one does not, and may use those that it does,
  // except the variables of `private_module`.
  bool is_open = false;
  const Module* private_module = nullptr;
  bool needs_evaluator = false;  // it uses a `Hosted` primitive
};

}  // namespace jird::ast
