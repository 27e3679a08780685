#include "frontend/macros/core_syntax.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "frontend/macros/conversion.h"
#include "frontend/macros/tables.h"

namespace jird {
namespace {

using Items = std::vector<Syntax*>;
using Originals = std::unordered_map<const Syntax*, Syntax*>;

constexpr SourceError<> kPartOfExpansion{
    "part-of-expansion", "only the whole result of `core-expand` can be expanded again"};

// Nodes are nested no deeper than the expander allows.
class Writer {
 public:
  Writer(Expander& x, Syntax* original)
      : x_(x),
        source_(Source::of(original)),
        keyword_(x.library_name("jird/gerbil", "_", original)) {}

  Syntax* top_level(const Steps& steps) {
    Items forms;
    for (const ast::Binding& step : steps) {
      forms.push_back(
          step.variable == nullptr
              ? node(step.value)
              : form("%#define-values", {list({name(step.variable)}), node(step.value)}));
    }
    return forms.size() == 1 ? forms[0] : form("%#begin", forms);
  }

 private:
  Syntax* node(const ast::Node* code) {
    x_.spend(Work::Expression);
    return std::visit([&](const auto& part) { return write(part); }, code->form);
  }

  Syntax* write(const ast::Constant& constant) {
    return form("%#quote", {to_syntax(x_, x_.datums[constant.datum], source_)});
  }
  Syntax* write(const ast::Reference& reference) {
    return form("%#ref", {name(reference.variable)});
  }
  Syntax* write(const ast::Primitive& primitive) {
    return form("%#ref", {name(prim_info(primitive.prim).name)});
  }
  Syntax* write(const ast::Assign& assign) {
    return form("%#set!", {name(assign.variable), node(assign.value)});
  }
  Syntax* write(const ast::If& choice) {
    return form("%#if", {node(choice.test), node(choice.consequent), node(choice.alternative)});
  }
  Syntax* write(const ast::Lambda& lambda) { return form("%#lambda", clause(lambda)); }
  Syntax* write(const ast::CaseLambda& cases) {
    Items clauses;
    for (const ast::Node* part : cases.clauses) {
      clauses.push_back(list(clause(std::get<ast::Lambda>(part->form))));
    }
    return form("%#case-lambda", clauses);
  }
  Syntax* write(const ast::Call& call) {
    Items parts{node(call.callee)};
    for (const ast::Node* arg : call.args) parts.push_back(node(arg));
    return form("%#call", parts);
  }
  Syntax* write(const ast::Check& check) { return form("%#check", {node(check.value)}); }
  Syntax* write(const ast::Scope& scope) {
    Items parts;
    if (std::ranges::none_of(scope.bindings, &ast::Binding::variable)) {
      for (const ast::Binding& effect : scope.bindings) parts.push_back(node(effect.value));
      parts.push_back(node(scope.body));
      return form("%#begin", parts);
    }
    for (const ast::Binding& binding : scope.bindings) {
      Syntax* names = binding.variable == nullptr ? x_.store.atom(JIRD_FALSE, source_)
                                                  : list({name(binding.variable)});
      parts.push_back(list({names, node(binding.value)}));
    }
    return form(scope.recursive ? "%#letrec*-values" : "%#let-values",
                {list(parts), node(scope.body)});
  }

  Items clause(const ast::Lambda& lambda) {
    Items params;
    for (const ast::Variable* param : lambda.params) params.push_back(name(param));
    Syntax* tail = lambda.has_rest ? params.back() : x_.store.null(source_);
    if (lambda.has_rest) params.pop_back();
    return {x_.store.list(params, tail, source_), node(lambda.body)};
  }

  Syntax* name(std::string_view spelling) {
    return x_.store.identifier(x_.store.name(spelling), source_);
  }
  Syntax* name(const ast::Variable* variable) { return name(variable->name); }
  Syntax* list(const Items& items) { return x_.store.list(items, x_.store.null(source_), source_); }
  Syntax* form(std::string_view keyword, const Items& operands) {
    return x_.store.pair(x_.store.identifier_like(keyword_, keyword), list(operands), source_);
  }

  Expander& x_;
  Source source_;
  const Syntax* keyword_;  // has the marks for one
};

Items expand_again(Expander& x, const Form& form) {
  const Originals& originals = x.state<Originals>();
  const auto found = originals.find(form.syntax);
  if (found == originals.end()) x.reject(kPartOfExpansion, form.syntax);
  return {found->second};
}

constexpr std::array kCoreSyntaxForms{
    CoreForm{"%#begin", expand_again},
    CoreForm{"%#call", expand_again},
    CoreForm{"%#case-lambda", expand_again},
    CoreForm{"%#check", expand_again},
    CoreForm{"%#define-values", expand_again},
    CoreForm{"%#if", expand_again},
    CoreForm{"%#lambda", expand_again},
    CoreForm{"%#let-values", expand_again},
    CoreForm{"%#letrec*-values", expand_again},
    CoreForm{"%#quote", expand_again},
    CoreForm{"%#ref", expand_again},
    CoreForm{"%#set!", expand_again},
};

}  // namespace

Syntax* to_core_syntax(Expander& x, const Steps& steps, Syntax* original) {
  Syntax* result = Writer(x, original).top_level(steps);
  x.state<Originals>().emplace(result, original);
  return result;
}

CoreForms core_syntax_forms() { return kCoreSyntaxForms; }

}  // namespace jird
