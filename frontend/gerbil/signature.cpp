#include "frontend/gerbil/signature.h"

#include <utility>

#include "runtime/control/arguments.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// Each clause passes every argument, so the clauses for more would be large.
constexpr size_t kMaxOptionalClauses = 8;

// The clause for calls that give this many optional arguments.
Node* make_clause(Expander& x, const Builder& make, const Signature& signature, Variable* body,
                  size_t given) {
  const bool takes_rest = signature.has_rest && given == signature.optionals.size();
  Variables params(signature.required_count + given + (takes_rest ? 1 : 0));
  Nodes args;
  for (Variable*& param : params) {
    param = make.variable("argument");
    args.push_back(make.reference(param));
  }
  for (size_t i = given; i < signature.optionals.size(); ++i) {
    args.push_back(make.constant(x.datums[signature.optionals[i]]));
  }
  if (signature.has_rest && !takes_rest) args.push_back(make.constant(JIRD_NULL));
  return make.lambda(std::move(params), takes_rest,
                     make.call(make.reference(body), std::move(args)));
}

Value make_layout(Expander& x, const Signature& signature) {
  std::vector<Value> optionals;
  optionals.reserve(signature.optionals.size());
  for (const Datum value : signature.optionals) optionals.push_back(x.datums[value]);
  std::vector<KeywordSlot> keywords;
  keywords.reserve(signature.keywords.size());
  for (const auto& [keyword, if_omitted] : signature.keywords) {
    keywords.push_back({x.datums[keyword], if_omitted ? x.datums[*if_omitted] : JIRD_UNDEFINED,
                        jird_boolean(!if_omitted)});
  }
  return ArgumentLayout::make(x.datums.vm(), signature.required_count, optionals, keywords,
                              signature.takes_any_keyword, signature.has_rest);
}

}  // namespace

Node* make_entry(Expander& x, const Syntax* where, const Signature& signature, Variable* body) {
  const Builder make = x.at(where);
  if (signature.keywords.empty() && !signature.takes_any_keyword &&
      signature.optionals.size() <= kMaxOptionalClauses) {
    Nodes clauses;
    for (size_t given = 0; given <= signature.optionals.size(); ++given) {
      clauses.push_back(make_clause(x, make, signature, body, given));
    }
    return make.case_lambda(std::move(clauses));
  }
  // The pass `keywords` knows this shape, and takes direct calls past it. Without a place of its
  // own, it blames bad arguments on the call.
  static const PrimId kSort = find_prim("%sort-arguments").value();
  const Builder placeless(x.nodes, x.datums, {});
  Variable* args = make.variable("arguments");
  Node* sorted =
      placeless.call(kSort, {make.constant(make_layout(x, signature)), make.reference(args)});
  return placeless.lambda({args}, true,
                          placeless.call(PrimId::apply, {make.reference(body), sorted}));
}

}  // namespace jird
