// The constraints that may have to wait: type classes and missing labels. Each has its place and
// the givens around it. Equality, subtyping and effects are decided at once, by the substitution.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "frontend/typed/declarations.h"
#include "middle/typing/substitution.h"

namespace jird::typing {

// A `forall` or a `=>`, taken apart. The constraints are in the order of their dictionaries.
struct Scheme {
  std::vector<TypeId> constraints;
  TypeId body;
};
Scheme open_scheme(TypeTable& table, TypeId type, TypeList variables);
// What is inside any `forall` and `=>`. Its variables may be loose.
TypeId without_quantifiers(const TypeTable& table, TypeId type);
// The arrow there, if it is one.
std::optional<ArrowType> arrow_in(const TypeTable& table, TypeId type);
// New ones for a `forall`, and none for any other type.
std::vector<TypeId> variables_of(TypeTable& table, TypeId type);

struct Given {
  TypeId constraint;
  Variables methods;
};
using Givens = std::shared_ptr<const std::vector<Given>>;

// A variable, applied to the methods of its context if it has one. It is null after an error.
struct Method {
  ast::Variable* variable;
  std::vector<Method> context = {};
};

struct Wanted {
  enum class State : uint8_t { Open, Solved, Missing, AtUnknown, Endless };

  TypeId constraint;
  Span span;
  Givens givens;
  size_t depth = 0;
  State state = State::Open;
  // The solution: the methods, and the constraints of an instance's context and superclasses.
  Variables methods = {};
  std::vector<size_t> context = {};
  std::vector<size_t> supers = {};
};

class Solver {
 public:
  using Instances = std::function<const std::vector<Declaration>&()>;

  Solver(TypeTable& table, Substitution& bounds, Instances instances)
      : table_(table), bounds_(bounds), instances_(std::move(instances)) {}

  // Adds to `givens`, and returns the variables that receive the dictionaries.
  Variables assume(const Scheme& scheme, const std::function<ast::Variable*()>& new_variable);
  // Returns its position.
  size_t want(TypeId constraint, Span span);
  // The labels beside a row variable that the parameters of the type do not already exclude.
  void want_implied_lacks(TypeId type, Span span);

  // Repeats until none from `first` on moves. If `is_final`, upper bounds decide too.
  void solve(size_t first, bool is_final);
  // The variables that those which are open are about.
  TypeSet waiting_variables(size_t first);
  void add_evidence(size_t position, std::vector<Method>& methods) const;

  std::vector<Wanted> wanted;
  Givens givens = std::make_shared<const std::vector<Given>>();

 private:
  void add_given(std::vector<Given>& all, TypeId constraint, const Variables& methods);
  std::optional<TypeId> known_argument(TypeId argument, bool uses_upper);
  bool widen_to(TypeId argument, TypeId known, TypeId head);
  void solve_class(size_t position, bool uses_upper);
  void use_instance(size_t position, const Declaration& instance, const Scheme& scheme);
  void solve_lacks(Wanted& one);

  TypeTable& table_;
  Substitution& bounds_;
  Instances instances_;
  std::set<std::pair<TypeId, std::string>> lacking_;  // of rigid variables
};

// Whether an instance for each head could be chosen for the same type.
bool heads_overlap(TypeTable& table, TypeId a, TypeId b);
// The constraint of a class on a type.
TypeId class_constraint(TypeTable& table, ast::Variable* type_class, TypeId argument);

}  // namespace jird::typing
