// `handler` and `handle`, which stdlib/std/types/effects.ss implements.
#include <algorithm>
#include <array>
#include <utility>

#include "frontend/ast_queries.h"
#include "frontend/expand/forms/lambda.h"
#include "frontend/typed/typed_nodes.h"
#include "frontend/typed/written_types.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Clause = TypedNode::Clause;

constexpr SourceError<std::string, std::string> kNoSuchOperation{
    "no-such-operation", "`{}` is not an operation of `{}`"};
constexpr SourceError<std::string, size_t, size_t> kParameterCount{
    "operation-arity", "`{}` takes {} argument(s), but this clause names {}"};
constexpr SourceError<std::string> kSecondClause{"duplicate-clause", "`{}` has two clauses"};
constexpr SourceError<std::string, std::string> kMissingClause{
    "missing-clause", "this handler of `{}` has no clause for `{}`"};

bool refers_to(const Node& node, const Variable* k) { return ast::count_references(node, *k) != 0; }

// Whether each path that returns ends in a call of `k`, which has no other use.
bool only_resumes_last(Expander& x, const Node& node, const Variable* k) {
  if (const auto* choice = std::get_if<ast::If>(&node.form)) {
    return !refers_to(*choice->test, k) && only_resumes_last(x, *choice->consequent, k) &&
           only_resumes_last(x, *choice->alternative, k);
  }
  if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    const auto& typed = x.state<TypedNodes>().all;
    const auto found = typed.find(&node);
    const auto uses = [&](const ast::Binding& step) { return refers_to(*step.value, k); };
    return (found == typed.end() || found->second.kind == TypedNode::Kind::Cases) &&
           std::ranges::none_of(scope->bindings, uses) && only_resumes_last(x, *scope->body, k);
  }
  const auto* call = std::get_if<ast::Call>(&node.form);
  if (call == nullptr) return false;
  if (const auto* primitive = std::get_if<ast::Primitive>(&call->callee->form)) {
    return prim_info(primitive->prim).result == types::Never && !refers_to(node, k);
  }
  return ast::variable_called(node) == k && call->args.size() == 1 && !refers_to(*call->args[0], k);
}

// Whether it calls anything but `k` and `void`, and so may perform, raise or read a parameter.
bool sees_context(const Node& node, const Variable* k) {
  if (std::holds_alternative<ast::Check>(node.form)) return true;
  if (std::holds_alternative<ast::Call>(node.form)) {
    const Variable* callee = ast::variable_called(node);
    const bool is_void = callee != nullptr && callee->module != nullptr &&
                         callee->module->is_stdlib && callee->name == "void";
    if (callee != k && !is_void) return true;
  }
  bool is_found = false;
  ast::for_each_part(node, [&](const Node& part) { is_found = is_found || sees_context(part, k); });
  return is_found;
}

class HandlerExpander {
 public:
  HandlerExpander(Expander& x, const Form& form) : x_(x), form_(form), make_(x.at(form.syntax)) {}

  Node* expand() {
    TypeTable& table = x_.datums.types();
    const TypeId type = expand_type(x_, form_[0], {.is_effect = true});
    if (table.kind(type) != TypeKind::Named) return faulty_node(x_, form_.syntax);
    name_ = table.node(type).label;
    const Declaration effect = declaration_of(table, table.node(type).binding).value();
    operations_ = effect.members;
    procedures_.resize(operations_.size());
    written_.types = {type};
    for (Syntax* clause : form_.from(1)) {
      if (!add_clause(clause)) return faulty_node(x_, form_.syntax);
    }
    if (const auto missing = std::ranges::find(procedures_, nullptr);
        missing != procedures_.end()) {
      postponing_errors(x_, [&] {
        x_.report(kMissingClause, form_.syntax, name_,
                  operations_[missing - procedures_.begin()]->name);
      });
      return faulty_node(x_, form_.syntax);
    }
    Node* code =
        call_support(x_, make_, "effects", "make-handler",
                     {make_.reference(effect.helpers[0]), make_.call(PrimId::vector, procedures_),
                      return_ != nullptr ? return_ : identity(),
                      make_.constant(captures_ ? JIRD_TRUE : JIRD_FALSE)});
    return typed_node(x_, form_.syntax, code, std::move(written_));
  }

 private:
  Node* identity() {
    Variable* value = make_.variable("value");
    return make_.lambda({value}, false, make_.reference(value));
  }

  size_t position_of(SyntaxList head) {
    const Meaning meaning = x_.look_up(x_.parse_identifier(head[0])).meaning;
    const auto found =
        std::ranges::find_if(operations_, [&](Variable* one) { return meaning == Meaning(one); });
    if (found == operations_.end())
      x_.reject(kNoSuchOperation, head[0], x_.spelling(head[0]), name_);
    if (!(*found)->sig) throw FormRejected{};
    if (const size_t count = arity_of(x_.datums.types(), **found); count != head.size() - 1) {
      x_.reject(kParameterCount, head[0], (*found)->name, count, head.size() - 1);
    }
    const size_t position = found - operations_.begin();
    if (procedures_[position] != nullptr) x_.reject(kSecondClause, head[0], (*found)->name);
    return position;
  }

  bool add_clause(Syntax* syntax) {
    const auto parts = x_.parse_list(syntax, "a clause ((operation name ...) k body ...)", 3);
    const bool is_return = x_.store.is_spelled(parts[0], "return");
    if (is_return && return_ != nullptr) x_.reject(kSecondClause, syntax, "return");
    Clause clause{syntax->span()};
    std::vector<Syntax*> names;
    size_t position = 0;
    if (!is_return) {
      names = x_.parse_list(parts[0], "an operation (name parameter ...), or `return`", 1);
      if (!postponing_errors(x_, [&] { position = position_of(names); })) return false;
      clause.member = operations_[position];
      names.erase(names.begin());
    }
    names.push_back(parts[1]);
    const Environment::Scope scope(x_.environment);
    for (Syntax* id : names) clause.variables.push_back(bind_local(x_, id));
    clause.body = expand_body(x_, SyntaxList(parts).subspan(2), syntax);
    if (is_return) {
      return_ = x_.at(syntax).lambda(clause.variables, false, clause.body);
    } else {
      procedures_[position] = make_procedure(x_.at(syntax), clause);
    }
    written_.clauses.push_back(std::move(clause));
    return true;
  }

  // A clause that only resumes in tail position returns to the operation, and captures nothing.
  Node* make_procedure(const Builder& make, const Clause& clause) {
    Variable* frame = make.variable("frame");
    Variable* k = clause.variables.back();
    Variables params{frame};
    params.insert(params.end(), clause.variables.begin(), clause.variables.end() - 1);
    if (k->assigned || !only_resumes_last(x_, *clause.body, k)) {
      captures_ = true;
      return make.lambda(
          params, false,
          call_support(x_, make, "effects", "capture",
                       {make.reference(frame), make.lambda({k}, false, clause.body)}));
    }
    Node* body = make.let({{k, identity()}}, clause.body);
    if (sees_context(*clause.body, k)) {
      body = call_support(x_, make, "effects", "call-outside",
                          {make.reference(frame), make.lambda({}, false, body)});
    }
    return make.lambda(params, false, body);
  }

  Expander& x_;
  const Form& form_;
  const Builder make_;
  TypedNode written_{TypedNode::Kind::Handler};
  std::string name_;
  Variables operations_;
  Nodes procedures_;
  Node* return_ = nullptr;
  bool captures_ = false;
};

Node* expand_handler(Expander& x, const Form& form) { return HandlerExpander(x, form).expand(); }

Node* expand_handle(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  Node* handler = x.expand(form[0]);
  Node* body = expand_body(x, form.from(1), form.syntax);
  Node* code = call_support(x, make, "effects", "handle", {handler, make.lambda({}, false, body)});
  return typed_node(x, form.syntax, code, {TypedNode::Kind::Handle, {handler, body}});
}

constexpr std::array kHandlerForms{
    CoreForm{"%handler", expand_handler, 1, kMany,
             "(handler Effect ((operation name ...) k body ...) ... [(return name body ...)])",
             "A handler of an effect. `k` resumes the body, any number of times."},
    CoreForm{"%handle", expand_handle, 2, kMany, "(handle handler body ...)",
             "Runs the body under an effect handler."},
};

}  // namespace

CoreForms handler_forms() { return kHandlerForms; }

}  // namespace jird
