#include "middle/static/check.h"

#include <utility>
#include <vector>

#include "middle/static/inference.h"
#include "middle/static/rejections.h"
#include "middle/static/tail_results.h"

namespace jird::statics {
namespace {

using ast::Node;
using ast::Signature;
using Result = Signature::Result;

Signature plain_signature(size_t required_count, bool has_rest) {
  return {.parameters = std::vector<Signature::Parameter>(required_count),
          .required_count = static_cast<uint32_t>(required_count),
          .has_rest = has_rest};
}

void set_result(Signature& signature, Estimate result) {
  signature.result = result.type;
  signature.result_kind = result.is_likely ? Result::Likely : Result::Inferred;
}

void add_signatures(Inference& inference, const Node& procedure, std::vector<Signature>& all) {
  const auto* lambda = std::get_if<ast::Lambda>(&procedure.form);
  const auto* cases = std::get_if<ast::CaseLambda>(&procedure.form);
  if (const Signature* written = lambda != nullptr ? lambda->signature : cases->signature) {
    all.push_back(*written);
  } else if (lambda != nullptr) {
    all.push_back(
        plain_signature(lambda->params.size() - (lambda->has_rest ? 1 : 0), lambda->has_rest));
  } else {
    for (const Node* clause : cases->clauses) add_signatures(inference, *clause, all);
    return;
  }
  if (all.back().result_kind == Result::Inferred)
    set_result(all.back(), inference.result_of(procedure));
}

std::vector<Signature> signatures_of(Inference& inference, Lattice& lattice, const Callee& callee) {
  std::vector<Signature> all;
  if (callee.procedure != nullptr) {
    add_signatures(inference, *callee.procedure, all);
  } else if (callee.primitive) {
    const Prim& prim = prim_info(*callee.primitive);
    all.push_back(plain_signature(prim.params.size(), false));
    set_result(all.back(), lattice.of_builtin(TypeId::of(prim.result)));
  } else if (callee.outside != nullptr) {
    all = facts_of(*callee.outside).signatures;
    // Under any name, a library procedure gets no call rejected.
    if (callee.outside->module->is_stdlib) {
      for (Signature& signature : all) {
        signature.is_typed_def = false;
        for (Signature::Parameter& parameter : signature.parameters) parameter.type = {};
        if (signature.result_kind == Result::Inferred) signature.result_kind = Result::Likely;
      }
    }
  }
  if (all.size() == 1) all[0].tested = inference.tested_by(callee);
  return all;
}

void record_facts(Inference& inference, Lattice& lattice, const Definitions& definitions) {
  for (const ast::Binding& step : definitions.steps()) {
    if (step.variable == nullptr || step.variable->module == nullptr) continue;
    const Estimate type = inference.type_of(*step.variable);
    ast::Facts facts{type.type, type.is_likely};
    if (definitions.is_stable(*step.variable)) {
      facts.signatures = signatures_of(inference, lattice, definitions.resolve(*step.value));
    }
    // What a nested module has left there is for the flow analysis too.
    if (!definitions.is_open()) facts.summary = facts_of(*step.variable).summary;
    facts_of(*step.variable) = std::move(facts);
  }
}

}  // namespace
}  // namespace jird::statics

namespace jird {

void check_static_types(Expander& x, Module& module, ast::Node* open_form) {
  const statics::Definitions definitions(x, module, open_form);
  statics::Lattice lattice(x.datums.types());
  statics::Builtins builtins(x);
  statics::Inference inference(lattice, builtins, definitions, x.state<TypedForms>().questions);
  statics::report_rejections(x, inference, definitions.is_open());
  statics::record_facts(inference, lattice, definitions);
  for (const statics::Obligation& claim : inference.claims()) {
    if (claim.node->claim->kind == ast::Claim::Kind::MaybeCheck) {
      statics::keep_tail_calls(x, definitions, *claim.node);
    }
  }
}

}  // namespace jird
