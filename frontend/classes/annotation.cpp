#include "frontend/classes/annotation.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "frontend/classes/dotted.h"
#include "frontend/classes/support.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// In the order of `Trust`.
constexpr auto kMarkers = std::to_array<std::string_view>({":", ":?", ":-", "::-"});

struct Annotations {
  std::unordered_map<const Variable*, Annotation> by_variable;
};

std::optional<Trust> trust_of(Expander& x, Syntax* marker) {
  const auto* found = std::ranges::find_if(
      kMarkers, [&](std::string_view spelling) { return x.store.is_spelled(marker, spelling); });
  if (found == kMarkers.end()) return std::nullopt;
  return static_cast<Trust>(found - kMarkers.begin());
}

// The prelude's procedures fail as primitives do, and all of the library may use their types.
std::optional<TypeBits> primitive_type(Expander& x, Syntax* type) {
  const Module& module = x.environment.module();
  if (!module.is_stdlib || !type->is_identifier()) return std::nullopt;
  const std::string spelling = x.spelling(type);
  const bool is_bound = !std::holds_alternative<Unbound>(x.look_up(type).meaning);
  if (!spelling.starts_with(':') || (is_bound && module.id.starts_with("std/"))) {
    return std::nullopt;
  }
  return find_type(spelling.substr(1));
}

Node* or_false(const Builder& make, Variable* value, Node* test) {
  return make.branch(make.reference(value), test, make.constant(JIRD_TRUE));
}

Node* check_predicate(Expander& x, const Builder& make, Variable* value, Syntax* predicate,
                      bool skips_false) {
  Node* test = make.call(x.expand(predicate), {make.reference(value)});
  return require(x, make, skips_false ? or_false(make, value, test) : test,
                 fmt::format("{} must satisfy {}", value->name, x.store.describe(predicate)),
                 value);
}

Node* check_type(Expander& x, const Builder& make, Variable* value, Annotation annotation) {
  const bool is_nullable = annotation.trust == Trust::Nullable;
  Node* test = annotation.type.test(make, value);
  return require(x, make, is_nullable ? or_false(make, value, test) : test,
                 fmt::format("{} must be {}of type {}", value->name, is_nullable ? "#f or " : "",
                             annotation.type.spelling(x)),
                 value);
}

// The contract of a declaration, as it reads at `where`.
Contract inherited_contract(Expander& x, const ClassInfo& owner, const SlotDeclaration& declared,
                            Syntax* where) {
  if (declared.contract.empty()) return {};
  Contract contract = parse_contract(x, declared.contract);
  const Mark* mark = mark_for(x, owner, where);
  for (Syntax** part : {&contract.predicate, &contract.type}) {
    if (*part != nullptr) *part = x.store.wrap(*part, mark);
  }
  return contract;
}

}  // namespace

bool starts_contract(Expander& x, Syntax* item) {
  return trust_of(x, item) || x.store.is_spelled(item, ":~");
}

Contract parse_contract(Expander& x, SyntaxList parts) {
  Contract contract;
  if (parts.size() >= 2 && x.store.is_spelled(parts[0], ":~")) {
    contract.predicate = parts[1];
    parts = parts.subspan(2);
    if (parts.empty()) return contract;
  }
  const std::optional<Trust> trust = trust_of(x, parts[0]);
  if (!trust || parts.size() == 1) {
    x.reject_shape(parts[0], "a contract: `: Type`, `:? Type`, `:- Type` or `:~ predicate`");
  }
  if (parts.size() > 2) x.reject_shape(parts[2], "the end of the contract");
  contract.trust = *trust;
  contract.type = parts[1];
  return contract;
}

Node* require(Expander& x, const Builder& make, Node* test, const std::string& expectation,
              Variable* culprit) {
  Node* text = make.constant(make_string(x.datums.vm(), expectation));
  return make.branch(test, make.unspecified(),
                     call_primitive(make, "%violation", {text, make.reference(culprit)}));
}

void annotate(Expander& x, Variable* variable, SyntaxList contract, Steps& checks) {
  const Contract parsed = parse_contract(x, contract);
  const Builder make = x.at(contract[0]);
  if (parsed.predicate != nullptr) {
    checks.push_back({nullptr, check_predicate(x, make, variable, parsed.predicate, false)});
  }
  if (parsed.type == nullptr) return;
  if (const std::optional<TypeBits> bits = primitive_type(x, parsed.type)) {
    const TypeBits null = parsed.trust == Trust::Nullable ? types::False : types::Never;
    if (parsed.checks_type()) checks.push_back({nullptr, make.check(variable, *bits | null)});
    return;
  }
  const Annotation annotation{resolve_type(x, parsed.type), parsed.trust};
  if (parsed.checks_type()) checks.push_back({nullptr, check_type(x, make, variable, annotation)});
  x.state<Annotations>().by_variable.insert_or_assign(variable, annotation);
  x.hooks.is_dotted = is_dotted;
  x.hooks.expand_dotted = expand_dotted;
}

const Annotation* find_annotation(Expander& x, const Variable* variable) {
  const auto& known = x.state<Annotations>().by_variable;
  const auto found = known.find(variable);
  return found == known.end() ? nullptr : &found->second;
}

void check_result_type(Expander& x, Syntax* type) {
  if (!primitive_type(x, type)) resolve_type(x, type);
}

void check_slot(Expander& x, const ClassInfo::Slot& slot, Variable* value, Syntax* where,
                Steps& checks) {
  const Builder make = x.at(where);
  for (const auto& [owner, declared] : slot.declarations) {
    const Contract contract = inherited_contract(x, *owner, *declared, where);
    if (contract.predicate != nullptr) {
      const bool skips_false = contract.trust == Trust::Nullable;
      checks.push_back({nullptr, check_predicate(x, make, value, contract.predicate, skips_false)});
    }
    if (!contract.checks_type()) continue;
    const Annotation annotation{resolve_type(x, contract.type), contract.trust};
    checks.push_back({nullptr, check_type(x, make, value, annotation)});
  }
}

std::optional<Annotation> slot_annotation(Expander& x, const ClassInfo::Slot& slot, Syntax* where) {
  for (const auto& [owner, declared] : slot.declarations) {
    const Contract contract = inherited_contract(x, *owner, *declared, where);
    if (contract.type != nullptr) return Annotation{resolve_type(x, contract.type), contract.trust};
  }
  return std::nullopt;
}

}  // namespace jird
