// The forms of :std/types leave questions in the code, which the flow analysis answers.
//
//   forms            `sig`, `compiler-typecase` and `define-specialization`
//   signed_values    the checks that a `sig` asks for
//   type_test        a test for the outer shape of a value
#pragma once

#include <map>
#include <unordered_map>
#include <variant>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/types/type_id.h"

namespace jird {

// It is about some variables, and has a type for each.
struct Question {
  enum class Kind : uint8_t {
    Choice,      // the test of an `If`: whether they are known to have the types
    NoMatch,     // an error, if it can be reached
    Assumption,  // they are declared to have the types
  };

  Kind kind;
  std::vector<TypeId> types;
};
// The node of each is a call that makes a vector of the variables.
using Questions = std::unordered_map<const ast::Node*, Question>;
using Answers = std::unordered_map<const ast::Node*, bool>;

struct UserSpecialization {
  std::vector<TypeId> parameters;
  ast::Variable* procedure;
};
// The name of that procedure, which may be called above its definition.
constexpr std::string_view kSpecialization = "%specialized call";

// What the forms have left for the end of their module.
struct TypedForms {
  // The forms keep the scratch themselves, so that code without them need not.
  static constexpr bool kKeepsNoParts = true;
  using Callee = std::variant<const ast::Variable*, PrimId>;

  Questions questions;
  std::map<std::pair<const Module*, Callee>, std::vector<UserSpecialization>> specializations;
};

// The key of its specializations. It is a null variable if the node names no procedure.
TypedForms::Callee callee_named_by(const ast::Node& node);

ast::Node* ask(Questions& questions, const Builder& make, const Variables& subjects,
               Question question);

// Adds the checks of each `sig`, and a choice to each call that has specializations. Moves the
// questions of these steps to `questions`.
void pose_questions(Expander& x, const Module& module, const Steps& steps, Questions& questions);
// Leaves only what was chosen. A choice without an answer cannot be reached.
void apply_answers(Expander& x, const Steps& steps, const Questions& questions,
                   const Answers& answers);

// A new node with the form of this one, which can then be given a form that holds the new one.
ast::Node* displace(Expander& x, const ast::Node& node);

CoreForms typed_forms();

}  // namespace jird
