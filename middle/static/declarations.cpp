#include "middle/static/declarations.h"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "middle/static/estimate.h"

namespace jird {
namespace {

using ast::Signature;
using statics::Lattice;

std::string qualified_name(const ast::Variable& variable) {
  const std::string& module = variable.module->id;
  return module.empty() ? variable.name : module + '#' + variable.name;
}

std::string print_result(Lattice& lattice, const Signature& signature) {
  const bool says_nothing =
      signature.result_kind == Signature::Result::Likely && signature.result.base == kNeverType;
  return lattice.descriptor(says_nothing ? StaticType{} : signature.result);
}

// For the calls that give `count` parameters their arguments.
std::string print_clause(Lattice& lattice, const Signature& signature, size_t count) {
  const bool takes_rest = signature.has_rest && count == signature.parameters.size();
  std::vector<std::string> types;
  for (size_t i = 0; i < count; ++i) {
    const Signature::Parameter& parameter = signature.parameters[i];
    types.push_back(parameter.has_predicate ? "#f" : lattice.descriptor(parameter.type));
  }
  std::string arguments = fmt::format("({}{})", fmt::join(types, " "), takes_rest ? " . t::t" : "");
  if (takes_rest && count == 0) arguments = "t::t";
  const bool is_split = signature.unchecked != nullptr && signature.unchecked->module != nullptr;
  return fmt::format("(@lambda {} #f signature: (return: {} arguments: {}{}))",
                     takes_rest ? fmt::format("({})", count) : std::to_string(count),
                     print_result(lattice, signature), arguments,
                     is_split ? " unchecked: " + qualified_name(*signature.unchecked) : "");
}

std::string print_type(Lattice& lattice, const ast::Facts& facts) {
  std::vector<std::string> clauses;
  for (const Signature& signature : facts.signatures) {
    if (signature.takes_keywords) {
      clauses.push_back(fmt::format("(@lambda ({}) #f signature: (return: {}))",
                                    signature.required_count, print_result(lattice, signature)));
      continue;
    }
    for (size_t count = signature.required_count; count <= signature.parameters.size(); ++count) {
      clauses.push_back(print_clause(lattice, signature, count));
    }
  }
  if (clauses.empty()) return lattice.descriptor(facts.is_likely ? StaticType{} : facts.type);
  if (clauses.size() == 1) return clauses[0];
  return fmt::format("(@case-lambda\n    {})", fmt::join(clauses, "\n    "));
}

std::string print_summary(TypeTable& table, const ast::Summary& summary) {
  std::string text = table.print(summary.type.value_or(kAnyType));
  if (summary.if_true) text += " if-true: " + table.print(*summary.if_true);
  if (summary.if_false) text += " if-false: " + table.print(*summary.if_false);
  if (summary.is_clean) text += " clean: #t";
  if (!summary.may_escape) text += " escapes: #f";
  return text;
}

}  // namespace

std::string print_declarations(Module& module, Datums& datums) {
  std::set<uint32_t> named;
  for (const auto& [name, binding] : module.bindings()) {
    const auto* variable = std::get_if<ast::Variable*>(&binding.meaning);
    if (variable != nullptr && (*variable)->module == &module) named.insert((*variable)->index);
  }
  Lattice lattice(datums.types());
  std::string text;
  for (const uint32_t index : named) {
    const std::string name = qualified_name(*module.variable(index));
    const ast::Facts& facts = module.facts(index);
    text += fmt::format("(declare-type {}\n  {})\n", name, print_type(lattice, facts));
    if (facts.summary.type) {
      text += fmt::format("(declare-summary {}\n  {})\n", name,
                          print_summary(datums.types(), facts.summary));
    }
  }
  return text;
}

}  // namespace jird
