#include "frontend/typed/signed_values.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "frontend/ast_queries.h"
#include "frontend/classes/support.h"
#include "frontend/expand/forms/let.h"
#include "frontend/gerbil/sorting_entry.h"
#include "frontend/typed/declarations.h"
#include "frontend/typed/type_test.h"
#include "frontend/types/type_table.h"
#include "runtime/control/arguments.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// None unless it is an arrow or an overload.
std::vector<ArrowType> arrows_of(TypeTable& table, TypeId type) {
  std::vector<ArrowType> arrows;
  for (TypeId arm : table.arms(type)) {
    while (table.kind(arm) == TypeKind::Forall || table.kind(arm) == TypeKind::Qualified) {
      arm = table.kind(arm) == TypeKind::Forall ? table.open(arm, table.variables_for(arm))
                                                : table.node(arm).children.back();
    }
    const std::optional<ArrowType> arrow = table.as_arrow(arm);
    if (!arrow) return {};
    arrows.push_back(*arrow);
  }
  return arrows;
}

// The flow analysis knows data types and rows only as the records that implement them.
TypeId as_implemented(TypeTable& table, TypeId type) {
  bool is_plain = true;
  for_each_node(table, type, [&](TypeId, const TypeNode& node) {
    using enum TypeKind;
    is_plain = is_plain && node.kind != Named && node.kind != Record && node.kind != Variant &&
               node.kind != Handler && node.kind != Linear && node.kind != Unused;
  });
  return is_plain ? type : TypeId::of(table.atoms(type));
}

struct SortedBody {
  ast::Lambda* lambda;
  ArgumentLayout layout;
};

// What the node passes its arguments to, if it is an entry that sorts them.
std::optional<SortedBody> sorted_body_of(Expander& x, const Node& node,
                                         const SharedBodies& bodies) {
  const std::optional<SortingEntry> entry = as_sorting_entry(node);
  if (!entry || !bodies.contains(entry->body)) return std::nullopt;
  return SortedBody{bodies.at(entry->body), ArgumentLayout(x.datums[entry->layout])};
}

// The expressions that give the value of a node. A local procedure that is only called in such
// places, as a loop or the shared code of a `match` is, gives its own in place of those calls.
std::vector<Node*> results_of(Node& node) {
  if (const auto* choice = std::get_if<ast::If>(&node.form)) {
    std::vector<Node*> results = results_of(*choice->alternative);
    std::ranges::copy(results_of(*choice->consequent), std::back_inserter(results));
    return results;
  }
  const auto* scope = std::get_if<ast::Scope>(&node.form);
  if (scope == nullptr) return {&node};
  std::vector<Node*> results = results_of(*scope->body);
  const Variable* local = scope->bindings.size() == 1 ? scope->bindings[0].variable : nullptr;
  const auto* lambda = local != nullptr && !local->assigned && !local->sig
                           ? std::get_if<ast::Lambda>(&scope->bindings[0].value->form)
                           : nullptr;
  if (lambda == nullptr) return results;
  std::vector<Node*> all = results_of(*lambda->body);
  all.insert(all.end(), results.begin(), results.end());
  const size_t calls =
      std::erase_if(all, [&](Node* one) { return ast::variable_called(*one) == local; });
  return calls != 0 && calls == ast::count_references(node, *local) ? all : results;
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

  // Returns whether it is a procedure whose code is in sight, and has a place for each argument.
  bool add_to(Node& node) {
    if (has_keys()) return false;
    if (auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
      add_to(*lambda, Builder(x_.nodes, x_.datums, node.span));
      return true;
    }
    const auto* cases = std::get_if<ast::CaseLambda>(&node.form);
    if (cases == nullptr) return false;
    for (Node* clause : cases->clauses) add_to(*clause);
    return true;
  }

  void add_to(const SortedBody& body, const Builder& make) {
    check_results(*body.lambda->body, result());
    check_slots(body, make);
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
    if (!add_to(*wrapper)) {
      check_results(*call, result());
      auto& lambda = std::get<ast::Lambda>(wrapper->form);
      lambda.body = make.let({{nullptr, check_unsorted(make, lambda.params[0])}}, call);
    }
    node.form = make.let({{procedure, displace(x_, node)}}, wrapper)->form;
  }

 private:
  [[nodiscard]] bool has_keys() const {
    return std::ranges::any_of(arrows_, [](const ArrowType& arrow) { return !arrow.keys.empty(); });
  }

  // Over the arrows that may serve a call of this many arguments, or any call.
  template <typename Part>
  TypeId union_of(Part part, std::optional<size_t> count = {}) {
    std::vector<TypeId> members;
    for (const ArrowType& arrow : arrows_) {
      if (!count || arrow.takes(*count)) members.push_back(part(arrow));
    }
    return members.empty() ? kAnyType : table_.join(members);
  }

  TypeId result(std::optional<size_t> count = {}) {
    return union_of([](const ArrowType& arrow) { return arrow.result; }, count);
  }

  TypeId parameter(size_t position, std::optional<size_t> count = {}) {
    const auto part = [&](const ArrowType& arrow) {
      const bool has_it = position < arrow.required.size() || arrow.takes(position + 1);
      return has_it ? arrow.parameter(position) : kAnyType;
    };
    return union_of(part, count);
  }

  TypeId keyword(const std::string& label) {
    return union_of([&](const ArrowType& arrow) {
      const auto found =
          std::ranges::find(arrow.keys, label, &std::pair<std::string, TypeId>::first);
      return found != arrow.keys.end() ? found->second : kAnyType;
    });
  }

  // What stands for an omitted argument passes.
  void check_slots(const SortedBody& body, const Builder& make) {
    const ArgumentLayout& layout = body.layout;
    const Variables& slots = body.lambda->params;
    Steps steps;
    const auto check = [&](size_t slot, TypeId type, const std::string& which,
                           std::optional<Value> if_omitted) {
      Node* test =
          check_shape(x_, make, slots[slot], type, fmt::format("argument {} of {}", which, name_));
      if (test == nullptr) return;
      if (if_omitted) {
        Node* is_omitted =
            call_primitive(make, "eqv?", {make.reference(slots[slot]), make.constant(*if_omitted)});
        test = make.branch(is_omitted, make.unspecified(), test);
      }
      steps.push_back({nullptr, test});
    };
    const size_t required = layout.required_count();
    const size_t count = layout.positional_count();
    for (size_t i = 0; i < count; ++i) {
      check(i, parameter(i), std::to_string(i + 1),
            i < required ? std::nullopt : std::optional(layout.optionals()[i - required]));
    }
    for (size_t i = 0; i < layout.keyword_count(); ++i) {
      const KeywordSlot slot = layout.keyword(i);
      const std::string label = x_.datums.name(x_.datums.hold(slot.keyword));
      check(count + i, keyword(label), label + ':',
            slot.is_required != JIRD_FALSE ? std::nullopt : std::optional(slot.if_omitted));
    }
    if (layout.has_rest()) check_rest(make, slots.back(), count, steps);
    body.lambda->body = make.let(std::move(steps), body.lambda->body);
  }

  // Sorts a list of arguments as the arrows say, and checks them.
  Node* check_unsorted(const Builder& make, Variable* arguments) {
    size_t least = arrows_[0].required.size();
    std::set<std::string> labels;
    for (const ArrowType& arrow : arrows_) {
      least = std::min(least, arrow.required.size());
      for (const auto& [label, type] : arrow.keys) labels.insert(label);
    }
    std::vector<KeywordSlot> keywords;
    keywords.reserve(labels.size());
    for (const std::string& label : labels) {
      keywords.push_back({intern_keyword(x_.datums.vm(), label), JIRD_UNDEFINED, JIRD_FALSE});
    }
    const Value layout = ArgumentLayout::make(x_.datums.vm(), least, {}, keywords, false, true);
    Variables slots(least + keywords.size() + 1);
    for (Variable*& slot : slots) slot = make.variable("argument");
    Node* checker = make.lambda(std::move(slots), false, make.unspecified());
    check_slots({&std::get<ast::Lambda>(checker->form), ArgumentLayout(layout)}, make);
    Node* sorted =
        call_primitive(make, "%sort-arguments", {make.constant(layout), make.reference(arguments)});
    return make.call(PrimId::apply, {checker, sorted});
  }

  void add_to(ast::Lambda& lambda, const Builder& make) {
    const std::optional<size_t> count =
        lambda.has_rest ? std::nullopt : std::optional(lambda.params.size());
    check_results(*lambda.body, result(count));
    Steps steps;
    const Variables fixed(lambda.params.begin(), lambda.params.end() - (lambda.has_rest ? 1 : 0));
    Question declared{Question::Kind::Assumption, {}};
    for (size_t i = 0; i < fixed.size(); ++i) {
      const TypeId type = parameter(i, count);
      declared.types.push_back(as_implemented(table_, type));
      add_check(steps, make, fixed[i], type, fmt::format("argument {} of {}", i + 1, name_));
    }
    if (lambda.has_rest) check_rest(make, lambda.params.back(), fixed.size(), steps);
    steps.push_back({nullptr, ask(questions_, make, fixed, std::move(declared))});
    lambda.body = make.let(std::move(steps), lambda.body);
  }

  void add_check(Steps& steps, const Builder& make, Variable* value, TypeId type,
                 const std::string& what) {
    if (Node* check = check_shape(x_, make, value, type, what)) steps.push_back({nullptr, check});
  }

  // `tail` has the arguments from a position on. Once they are all alike, a loop checks them.
  void check_rest(const Builder& make, Variable* tail, size_t position, Steps& steps) {
    const bool are_alike = std::ranges::all_of(arrows_, [&](const ArrowType& arrow) {
      return position >= arrow.required.size() + arrow.optional.size();
    });
    const TypeId type = parameter(position);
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
    if (!are_alike) check_rest(make, more, position + 1, each);
    Node* next =
        are_alike ? make.call(make.reference(loop), {make.reference(more)}) : make.unspecified();
    Node* check = make.branch(make.call(PrimId::pair_p, {make.reference(items)}),
                              make.let(std::move(each), next), make.unspecified());
    if (are_alike)
      check = make_loop(make, loop, make.lambda({items}, false, check), {make.reference(tail)});
    steps.push_back({nullptr, check});
  }

  // Such a call stays a tail call.
  bool callee_checks(const Node& node, TypeId type) {
    const auto* call = std::get_if<ast::Call>(&node.form);
    if (call == nullptr) return false;
    // A call that passes dictionaries gives the procedure.
    const Variable* taker = ast::variable_called(*call->callee);
    const bool is_taker = taker != nullptr && taker->sig && takes_dictionaries(table_, *taker->sig);
    const Variable* callee = is_taker ? taker : ast::variable_called(node);
    if (callee == nullptr || !callee->sig) return false;
    const std::vector<ArrowType> arrows = arrows_of(table_, *callee->sig);
    return !arrows.empty() && std::ranges::all_of(arrows, [&](const ArrowType& arrow) {
      return table_.is_subtype(table_.erase(arrow.result), table_.erase(type));
    });
  }

  void check_results(Node& node, TypeId type) {
    for (Node* one : results_of(node)) {
      if (callee_checks(*one, type) || questions_.contains(one)) continue;
      check_value(x_, *one, type, "the result of " + name_);
    }
  }

  Expander& x_;
  TypeTable& table_;
  const std::string name_;
  const std::vector<ArrowType> arrows_;
  Questions& questions_;
};

}  // namespace

void check_against_sig(Expander& x, const Variable& variable, Node& value,
                       const SharedBodies& bodies, Questions& questions) {
  // The checker has given the code inside it a variable and a type of its own.
  if (takes_dictionaries(x.datums.types(), *variable.sig)) return;
  ProcedureChecks checks(x, variable, questions);
  if (const auto body = sorted_body_of(x, value, bodies); body && checks.apply()) {
    checks.add_to(*body, Builder(x.nodes, x.datums, variable.span));
    return;
  }
  if (checks.apply() && checks.add_to(value)) return;
  check_value(x, value, *variable.sig, variable.name);
  if (checks.apply()) checks.wrap(value);
}

void check_value(Expander& x, Node& node, TypeId type, const std::string& what, Node* condition) {
  const Builder make(x.nodes, x.datums, node.span);
  Variable* value = make.variable("value");
  if (Node* check = check_shape(x, make, value, type, what)) {
    if (condition != nullptr) check = make.branch(condition, check, make.unspecified());
    node.form =
        make.let({{value, displace(x, node)}, {nullptr, check}}, make.reference(value))->form;
  }
}

}  // namespace jird
