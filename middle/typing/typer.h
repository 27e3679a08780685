// Checks one piece of signed code, bidirectionally (Dunfield and Krishnaswami, "Bidirectional
// Typing", 2021). Changes to the code are only recorded until all of it is accepted, so an attempt
// can be taken back. The methods are in these files:
//
//   expressions   variables, branches, bodies   calls        calls and overloads
//   procedures    `lambda`                      schemes      `forall`, `=>` and generalization
//   builtin_calls constructors and stores       typed_forms  `the`, rows, `pack`
//   cases         data types and variants       handlers     effects
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/typed/typed_nodes.h"
#include "middle/typing/library.h"
#include "middle/typing/solver.h"

namespace jird::typing {

constexpr SourceError<std::string> kNotAValue{"type-as-value",
                                              "`{}` is part of a type, and has no value"};

// What the pieces of one module share.
struct ModuleTyping {
  Expander& x;
  Library library{x};
  Solver::Instances instances = {};
  // The hidden procedures that signed definitions have checked as parts of themselves.
  std::unordered_set<const ast::Variable*> checked_parts = {};
  // The predicates that some `where` names, each as a `where` on `any`.
  std::vector<TypeId> refinements = {};
};

bool is_part(const ast::Binding& binding);

class Typer {
 public:
  explicit Typer(ModuleTyping& module);

  // Each reports the errors, or else elaborates the code. It returns whether there were none.
  bool check_signed_definition(ast::Variable& variable, ast::Node& value);
  bool check_annotation(ast::Node& node);
  void check_superclasses(const Declaration& instance, Span span);

 private:
  using Node = ast::Node;
  using Variable = ast::Variable;
  using Clause = TypedNode::Clause;
  using Parts = std::vector<const Variable*>;

  // Why a type is expected.
  struct Origin {
    Span span;
    std::string what;
  };
  // What holds on one path.
  struct Facts {
    std::map<const Variable*, TypeId> narrowed;
    std::set<const Variable*> used;  // linear variables
  };
  // The paths on which a value is true and false. If one is refuted, a variable is `never` there.
  struct Outcomes {
    std::optional<Facts> yes = {};
    std::optional<Facts> no = {};
    bool is_refuted = false;
  };
  struct Want {
    std::optional<TypeId> type = {};
    const Origin* origin = nullptr;
    bool is_tail = false;  // whoever calls the procedure checks this value
    Outcomes* outcomes = nullptr;
    bool is_checked = false;  // what receives the value checks it against the type
  };
  struct Branches {
    TypeId type = kNeverType;
    std::optional<Facts> facts = {};
  };
  struct Argument {
    Node* node;
    std::optional<TypeId> type = {};  // once it has been checked
  };
  struct Call {
    Node& node;
    Node& callee;
    std::vector<Argument> args;
    std::string name;
    const Builtin* builtin = nullptr;
    bool checks_result = false;  // the callee does, by its `sig`
  };
  struct Checkpoint {
    size_t trail;
    size_t wanted;
    size_t errors;
    size_t edits;
    TypeId first_variable;
  };
  struct Edit {
    const Node* unique;  // set if a node may get only one such edit
    std::function<void()> apply;
  };
  struct Recursion {
    Variables dictionaries;
    Variable* self;
  };
  struct Shape;

  bool run(Span span, const std::function<void()>& action);
  Checkpoint checkpoint();
  void roll_back(const Checkpoint& point);
  template <typename... Args>
  Diagnostic& report(const SourceError<Args...>& kind, Span span,
                     const std::type_identity_t<Args>&... args) {
    return errors_.emplace_back(
        Diagnostic{Severity::Error, kind.name, span ? span : place_,
                   fmt::vformat(kind.format, fmt::make_format_args(args...))});
  }
  void report_mismatch(Span span, TypeId found, TypeId expected, const Origin* origin);
  void report_residue();
  std::string show(TypeId type) { return table_.print(bounds_.zonk(type)); }
  void edit(std::function<void()> apply) { edits_.push_back({nullptr, std::move(apply)}); }
  void edit_once(const Node& node, std::function<void()> apply);
  Builder at(const Node& node) { return {x_.nodes, x_.datums, node.span}; }

  // expressions
  TypeId check(Node& node, Want want);
  TypeId infer(Node& node) { return check(node, {}); }
  TypeId conclude(Node& node, TypeId found, const Want& want, std::optional<Outcomes> known = {});
  TypeId refine_constant(const Node& node, TypeId type);
  TypeId obtain(Node& node, TypeId type, const Want& want);
  void check_on_entry(Node& body, Variable* variable, TypeId type);
  TypeId type_of(const Variable* variable);
  TypeId assuming(TypeId type) { return table_.substitute(type, equated_, equals_); }
  const Variable* subject_of(const Node& node);
  Outcomes both_ways() const { return {facts_, facts_}; }
  void narrow(Outcomes& outcomes, const Variable* variable, TypeId if_true, TypeId if_false);
  void unite(std::optional<Facts>& into, const Facts& more);
  void add_branch(Branches& branches, TypeId type, Span span);
  TypeId join_branches(Branches branches);
  TypeId check_reference(Node& node, const Want& want);
  TypeId check_if(Node& node, const Want& want);
  TypeId check_scope(const ast::Scope& scope, const Want& want);
  void declare_recursive(const ast::Scope& scope);
  TypeId check_binding(const ast::Binding& binding);
  void bind(const Variable* variable, TypeId type);
  TypeId check_with(const Variables& variables, TypeList types, Node& body, const Want& want);
  void require_use(const Variable* variable, TypeId result);
  bool is_linear(TypeId type);
  TypeId without_grade(TypeId type);

  // schemes
  bool is_value(const Node& node);
  void check_definition(Variable& variable, Node& value);
  TypeId check_scheme(Node& node, TypeId type, Want want, Variable* defined = nullptr);
  TypeId instantiate(Node& node, TypeId type);
  TypeId generalize(Node& node);
  void abstract(Node& node, const Variables& dictionaries, Variable* self, const Parts& parts);
  Node* method_code(const Builder& make, const Method& method);
  bool escapes(const Checkpoint& start, TypeList rigid, TypeId result, Span span);

  // procedures
  std::optional<Shape> shape_of(Node& node);
  bool is_procedure(const Node& node);
  TypeId unknown_arrow(const Shape& shape, TypeId effects);
  TypeId check_procedure(Node& node, const Want& want);
  TypeId check_against_arm(Node& node, TypeId arm, const Origin* origin);
  TypeId infer_procedure(Node& node);
  TypeId check_shape(Node& node, const Shape& shape, const ArrowType& arrow, Want result);
  TypeId recursive_type(Node& node, TypeId effects);

  // calls
  TypeId check_call(Node& node, const Want& want);
  TypeId apply(Call& call, TypeId callee, const Want& want);
  TypeId apply_overload(Call& call, TypeList arms, const Want& want);
  TypeId apply_arm(Call& call, TypeId arm, const Want& want, bool pushes_result);
  std::optional<std::vector<TypeId>> parameters_for(const Call& call, const ArrowType& arrow);
  TypeId apply_to_types(Call& call, TypeId callee, ArrowType arrow, const Want& want);
  void pass(Call& call, size_t position, std::optional<TypeId> parameter);
  void perform(Span span, TypeId effects);
  TypeId fix_parameter(TypeId parameter, TypeId result);
  Outcomes call_outcomes(const Call& call, TypeId callee);
  void specialize(Call& call);

  // builtin_calls
  std::optional<TypeId> apply_builtin(Call& call, const Want& want);
  TypeId construct(Call& call, const Want& want);
  TypeId store(Call& call);
  TypeId receive_values(Call& call, Node& consumer, TypeId values, const Want& want);
  TypeId apply_spread(Call& call, const Want& want);
  std::optional<size_t> constant_index(const Node& node);

  // typed_forms, cases, handlers
  TypeId check_form(Node& node, const TypedNode& form, const Want& want);
  TypeId check_pack(Node& node, const TypedNode& form, const Want& want);
  TypeId check_unpack(Node& node, const TypedNode& form, const Want& want);
  TypeId check_row(const TypedNode& form, const Want& want);
  TypeId check_row_operation(Node& node, const TypedNode& form, const Want& want);
  TypeId check_typecase(Node& node, const Want& want);
  TypeId check_cases(Node& node, const TypedNode& form, const Want& want);
  TypeId check_data_cases(Node& node, const TypedNode& form, TypeId subject, const Want& want);
  TypeId check_variant_cases(Node& node, const TypedNode& form, TypeId subject, const Want& want);
  bool assume_equal(TypeId index, TypeId argument, TypeList own);
  TypeId check_handler(const TypedNode& form, TypeId body, TypeId result, TypeId effects,
                       Span span);
  TypeId check_handler_form(Node& node, const TypedNode& form, const Want& want);
  TypeId check_handle(Node& node, const TypedNode& form, const Want& want);
  TypeId with_effect(TypeId effect, TypeId effects);
  const TypedNode* form_of(const Node& node);

  ModuleTyping& module_;
  Expander& x_;
  TypeTable& table_;
  Library& library_;
  const TypeId unknown_ = table_.unknown();
  Substitution bounds_;
  Solver solver_;

  std::unordered_map<const Variable*, TypeId> types_;
  std::unordered_map<const Variable*, const Variable*> aliases_;
  std::unordered_map<const Variable*, Outcomes> conditions_;  // of the value that each holds
  std::unordered_set<const Variable*> recursive_;
  std::unordered_map<const Variable*, Recursion> recursions_;
  std::set<const Variable*> linear_;  // those in scope
  Parts parts_;                       // the hidden procedures of the definition at hand
  Facts facts_;
  TypeId effects_ = kNeverType;  // those that may be performed here
  // The equations of the clauses around this place.
  std::vector<TypeId> equated_;
  std::vector<TypeId> equals_;
  const Node* signed_procedure_ = nullptr;  // its `sig` checks its arguments
  size_t repeats_ = 0;  // how many enclosing procedures are checked once for each arm

  Span place_;
  size_t steps_ = 0;
  std::vector<Diagnostic> errors_;
  std::vector<Edit> edits_;
};

}  // namespace jird::typing
