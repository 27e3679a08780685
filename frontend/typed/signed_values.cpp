#include "frontend/typed/signed_values.h"

#include <algorithm>
#include <utility>

#include "frontend/expand/forms/let.h"
#include "frontend/typed/type_test.h"
#include "frontend/types/type_table.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// None unless it is an arrow or an overload.
std::vector<ArrowType> arrows_of(TypeTable& table, TypeId type) {
  std::vector<ArrowType> arrows;
  for (TypeId arm : table.arms(type)) {
    if (table.kind(arm) == TypeKind::Forall) arm = table.open(arm, table.variables_for(arm));
    const std::optional<ArrowType> arrow = table.as_arrow(arm);
    if (!arrow) return {};
    arrows.push_back(*arrow);
  }
  return arrows;
}

class ProcedureChecks {
 public:
  ProcedureChecks(Expander& x, const Variable& variable, Questions& questions)
      : x_(x),
        table_(x.datums.types()),
        name_(variable.name),
        arrows_(arrows_of(table_, *variable.sig)),
        questions_(questions) {}

  [[nodiscard]] bool apply() const { return !arrows_.empty(); }

  // Returns whether it is a procedure whose code is in sight.
  bool add_to(Node& node) {
    if (auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
      add_to(*lambda, Builder(x_.nodes, x_.datums, node.span));
      return true;
    }
    const auto* cases = std::get_if<ast::CaseLambda>(&node.form);
    if (cases == nullptr) return false;
    for (Node* clause : cases->clauses) add_to(*clause);
    return true;
  }

  // Puts a procedure that makes the checks in front of the value.
  void wrap(Node& node) {
    const Builder make(x_.nodes, x_.datums, node.span);
    Variable* procedure = make.variable(name_);
    const ArrowType& first = arrows_[0];
    const bool is_fixed = std::ranges::all_of(arrows_, [&](const ArrowType& arrow) {
      return arrow.required.size() == first.required.size() && arrow.optional.empty() &&
             arrow.keys.empty() && !arrow.rest;
    });
    Variables params(is_fixed ? first.required.size() : 1);
    Nodes args;
    for (Variable*& param : params) {
      args.push_back(make.reference(param = make.variable("argument")));
    }
    Node* call = is_fixed ? make.call(make.reference(procedure), std::move(args))
                          : make.call(PrimId::apply, {make.reference(procedure), args[0]});
    Node* wrapper = named_after(procedure, make.lambda(std::move(params), !is_fixed, call));
    add_to(*wrapper);
    node.form = make.let({{procedure, displace(x_, node)}}, wrapper)->form;
  }

 private:
  // Over the arrows that a clause may serve.
  template <typename Part>
  TypeId union_of(const ast::Lambda& lambda, Part part) {
    std::vector<TypeId> members;
    for (const ArrowType& arrow : arrows_) {
      if (lambda.has_rest || arrow.takes(lambda.params.size())) members.push_back(part(arrow));
    }
    return members.empty() ? kAnyType : table_.join(members);
  }

  static TypeId parameter(const ArrowType& arrow, size_t position) {
    const bool has_it =
        position < arrow.required.size() || (arrow.keys.empty() && arrow.takes(position + 1));
    return has_it ? arrow.parameter(position) : kAnyType;
  }

  void add_to(ast::Lambda& lambda, const Builder& make) {
    check_results(*lambda.body,
                  union_of(lambda, [](const ArrowType& arrow) { return arrow.result; }));
    Steps steps;
    const Variables fixed(lambda.params.begin(), lambda.params.end() - (lambda.has_rest ? 1 : 0));
    Question declared{Question::Kind::Assumption, {}};
    for (size_t i = 0; i < fixed.size(); ++i) {
      const TypeId type =
          union_of(lambda, [&](const ArrowType& arrow) { return parameter(arrow, i); });
      declared.types.push_back(type);
      add_check(steps, make, fixed[i], type, fmt::format("argument {} of {}", i + 1, name_));
    }
    if (lambda.has_rest) check_rest(lambda, make, lambda.params.back(), fixed.size(), steps);
    steps.push_back({nullptr, ask(questions_, make, fixed, std::move(declared))});
    lambda.body = make.let(std::move(steps), lambda.body);
  }

  void add_check(Steps& steps, const Builder& make, Variable* value, TypeId type,
                 const std::string& what) {
    if (Node* check = check_shape(x_, make, value, type, what)) steps.push_back({nullptr, check});
  }

  // `tail` has the arguments from a position on. Once they are all alike, a loop checks them.
  void check_rest(const ast::Lambda& lambda, const Builder& make, Variable* tail, size_t position,
                  Steps& steps) {
    const bool are_alike = std::ranges::all_of(arrows_, [&](const ArrowType& arrow) {
      return position >= arrow.required.size() + arrow.optional.size();
    });
    const TypeId type =
        union_of(lambda, [&](const ArrowType& arrow) { return parameter(arrow, position); });
    if (are_alike && type == kAnyType) return;
    Variable* items = are_alike ? make.variable("items") : tail;
    Variable* item = make.variable("argument");
    Variable* more = make.variable("more");
    Variable* loop = make.variable("loop");
    Steps each{{item, make.call(PrimId::car, {make.reference(items)})},
               {more, make.call(PrimId::cdr, {make.reference(items)})}};
    add_check(each, make, item, type,
              are_alike ? "each further argument of " + name_
                        : fmt::format("argument {} of {}", position + 1, name_));
    if (!are_alike) check_rest(lambda, make, more, position + 1, each);
    Node* next =
        are_alike ? make.call(make.reference(loop), {make.reference(more)}) : make.unspecified();
    Node* check = make.branch(make.call(PrimId::pair_p, {make.reference(items)}),
                              make.let(std::move(each), next), make.unspecified());
    if (are_alike)
      check = make_loop(make, loop, make.lambda({items}, false, check), {make.reference(tail)});
    steps.push_back({nullptr, check});
  }

  // Such a call stays a tail call.
  bool callee_checks(const Node& node, TypeId result) {
    const auto* call = std::get_if<ast::Call>(&node.form);
    const auto* callee =
        call != nullptr ? std::get_if<ast::Reference>(&call->callee->form) : nullptr;
    if (callee == nullptr || !callee->variable->sig) return false;
    const std::vector<ArrowType> arrows = arrows_of(table_, *callee->variable->sig);
    return !arrows.empty() && std::ranges::all_of(arrows, [&](const ArrowType& arrow) {
      return table_.is_subtype(table_.erase(arrow.result), table_.erase(result));
    });
  }

  void check_results(Node& node, TypeId result) {
    if (const auto* choice = std::get_if<ast::If>(&node.form)) {
      check_results(*choice->consequent, result);
      check_results(*choice->alternative, result);
    } else if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
      check_results(*scope->body, result);
    } else if (!callee_checks(node, result) && !questions_.contains(&node)) {
      check_value(x_, node, result, "the result of " + name_);
    }
  }

  Expander& x_;
  TypeTable& table_;
  const std::string name_;
  const std::vector<ArrowType> arrows_;
  Questions& questions_;
};

}  // namespace

void check_against_sig(Expander& x, const Variable& variable, Node& value, Questions& questions) {
  ProcedureChecks checks(x, variable, questions);
  if (checks.apply() && checks.add_to(value)) return;
  check_value(x, value, *variable.sig, variable.name);
  if (checks.apply()) checks.wrap(value);
}

void check_value(Expander& x, Node& node, TypeId type, const std::string& what) {
  const Builder make(x.nodes, x.datums, node.span);
  Variable* value = make.variable("value");
  if (Node* check = check_shape(x, make, value, type, what)) {
    node.form =
        make.let({{value, displace(x, node)}, {nullptr, check}}, make.reference(value))->form;
  }
}

}  // namespace jird
