// Checks one piece of signed code, bidirectionally (Dunfield and Krishnaswami, "Bidirectional
// Typing", 2021). Changes to the code are only recorded until all of it is accepted, so an attempt
// can be taken back. The methods are in these files:
//
//   expressions   variables and branches        calls        calls and their arguments
//   procedures    `lambda`                      schemes      `forall`, `=>` and generalization
//   builtin_calls constructors and stores       typed_forms  `the`, rows, `pack`
//   cases         data types and variants       handlers     effects
//   overloads     calling and defining them     predicates   what a test proves
//   loops         the items of `for`            labels       the jumps of `match`
//   bindings      local variables and bodies
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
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
  // The data type of each constructor's predicate, for the modules that have been searched.
  std::unordered_map<const ast::Variable*, const ast::Variable*> predicate_owners = {};
  std::unordered_set<const Module*> searched_modules = {};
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
  // Tests on parameters, which pass only in calls for the arms of overloads that are being checked.
  using Guard = std::vector<std::pair<Variable*, TypeId>>;
  // The code of a node under one guard.
  struct Choice {
    Guard guard;
    const Node* part;  // the same for choices that give the same code, or else null
    std::function<Node*()> code;
  };
  struct Edit {
    const Node* unique;  // set if a node may get only one such edit, or only choices
    std::function<void()> apply;
    std::optional<Choice> choice = {};
  };
  // What a true and a false result prove.
  struct Proof {
    TypeId if_true = kAnyType;
    TypeId if_false = kAnyType;
  };
  // What the jumps to a label of `match` know, and pass.
  struct Label {
    std::optional<Facts> facts = {};
    std::vector<TypeId> arguments = {};
  };
  // The items of a `for/collect`.
  struct Collection {
    Want wanted;
    TypeId found = kNeverType;
  };
  struct Recursion {
    Variables dictionaries;
    Variable* self;
  };
  // The parameters of `lambda` are the positional ones, the keywords, their table, and the rest.
  struct Shape {
    ast::Lambda* lambda;
    size_t required;
    std::vector<TypeId> defaults = {};                      // what stands for each omitted argument
    std::vector<std::pair<std::string, TypeId>> keys = {};  // likewise; `never` if it is required
    bool has_table = false;
    bool has_rest = false;

    [[nodiscard]] bool takes(const ArrowType& arrow) const;
  };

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
  TypeId expected_type(const Want& want) {
    return want.type ? bounds_.upper_bound(*want.type).value_or(kAnyType) : kAnyType;
  }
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
  void add_path(std::optional<Facts>& others, Span span);
  void add_branch(Branches& branches, TypeId type, Span span);
  TypeId join_branches(Branches branches);
  TypeId check_reference(Node& node, const Want& want);
  TypeId check_if(Node& node, const Want& want);
  bool is_linear(TypeId type);
  TypeId without_grade(TypeId type);

  // bindings
  TypeId check_scope(const ast::Scope& scope, const Want& want);
  void declare_recursive(const ast::Scope& scope);
  TypeId check_binding(const ast::Binding& binding);
  void bind(const Variable* variable, TypeId type);
  TypeId check_with(const Variables& variables, TypeList types, Node& body, const Want& want);
  void require_use(const Variable* variable, TypeId result);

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
  void check_clauses(Node& node, TypeId arm, const ArrowType& arrow, const Origin* origin);
  void share_effect_variables(TypeId effects);
  TypeId infer_procedure(Node& node);
  TypeId check_shape(Node& node, const Shape& shape, const ArrowType& arrow, Want result);
  TypeId recursive_type(Node& node, TypeId effects);

  // calls
  TypeId check_call(Node& node, const Want& want);
  TypeId apply(Call& call, TypeId callee, const Want& want);
  TypeId apply_arm(Call& call, TypeId arm, const Want& want, bool pushes_result);
  std::optional<std::vector<TypeId>> parameters_for(const Call& call, const ArrowType& arrow);
  TypeId apply_to_types(Call& call, TypeId callee, ArrowType arrow, const Want& want);
  static Origin origin_of_argument(const Call& call, size_t position);
  void pass(Call& call, size_t position, std::optional<TypeId> parameter);
  void pass_procedure(Call& call, size_t position, TypeId parameter);
  void perform(Span span, TypeId effects);
  TypeId fix_parameter(TypeId parameter, TypeId result);
  void specialize(Call& call);

  // overloads
  TypeId apply_overload(Call& call, TypeList arms, const Want& want);
  void report_no_arm(Call& call, TypeList arms);
  void note_open_number(TypeId argument);
  TypeId infer_definition(Node& node);
  TypeId check_arms(Node& node, TypeId type, const Origin* origin);
  void tell_from_rivals(const Shape& shape, const ArrowType& arrow);
  [[nodiscard]] bool is_checked_once() const { return guard_ && guard_->empty(); }
  Node* guard_test(const Builder& make, const Guard& guard);
  void choose(Node& node, const Node* part, std::function<Node*()> code);
  Node* chosen_code(const Node& node);

  // predicates
  const Variable* owner_of_predicate(const Variable& predicate);
  Proof constructor_proof(const Variable& predicate, TypeId subject);
  Proof proof_of(const Node& test, TypeId type, size_t position, TypeId subject);
  TypeId refinement_by(const Node& test);
  Outcomes call_outcomes(const Call& call, TypeId callee);
  std::optional<TypeId> apply_selection(Call& call, const Want& want);

  // loops
  std::optional<TypeId> check_loop_part(Node& node, const ast::Scope& scope, const Want& want);
  TypeId item_type(TypeId source);

  // labels
  std::optional<TypeId> check_label(Node& node, const ast::Scope& scope, const Want& want);
  TypeId check_repetition(const ast::Scope& scope, const Want& want);
  void jump(Label& label, const Nodes& args, Span span);

  // builtin_calls
  TypeId sharpen(const Call& call, TypeId result);
  std::optional<TypeId> apply_builtin(Call& call, const Want& want);
  TypeId construct(Call& call, const Want& want);
  TypeId store(Call& call);
  TypeId receive_into(const ast::Lambda& lambda, TypeList types, const Want& want);
  TypeId receive_values(Call& call, Node& consumer, TypeId values, const Want& want);
  TypeId apply_spread(Call& call, const Want& want);
  std::optional<size_t> constant_index(const Node& node);

  // typed_forms, cases, handlers
  TypeId check_form(Node& node, const TypedNode& form, const Want& want);
  TypeId check_pack(Node& node, const TypedNode& form, const Want& want);
  TypeId check_unpack(Node& node, const TypedNode& form, const Want& want);
  TypeId check_row(const TypedNode& form, const Want& want);
  TypeId check_row_operation(Node& node, const TypedNode& form, const Want& want);
  void use_fixed_offsets(Node& node, const TypedNode& form, TypeId record);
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
  // Nothing if no test tells the arm at hand from another for which this code is checked.
  std::optional<Guard> guard_ = Guard{};
  std::vector<ArrowType> rivals_;  // those other arms, until the parameters are in sight
  std::vector<Collection> collections_;
  std::unordered_map<const Variable*, Label> labels_;
  // What arithmetic takes an argument to be if nothing says, and whether it had to take the first.
  std::optional<TypeId> assumed_number_;
  bool has_guessed_number_ = false;

  Span place_;
  size_t steps_ = 0;
  std::vector<Diagnostic> errors_;
  std::vector<Edit> edits_;
};

}  // namespace jird::typing
