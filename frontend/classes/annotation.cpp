#include "frontend/classes/annotation.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>
#include <variant>

#include "frontend/classes/dotted.h"
#include "frontend/classes/interface_info.h"
#include "frontend/classes/support.h"
#include "frontend/gerbil/forms.h"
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

// In `(point : point)`, the second name means what it does outside the scope of the first.
Syntax* unshadowed(Expander& x, Syntax* type, Variable* annotated) {
  if (!type->is_identifier() || x.look_up(type).meaning != Meaning(annotated)) return type;
  Context outside = x.environment.here();
  --outside.depth;
  return x.store.wrap(type, x.store.new_mark(outside, type, false));
}

Node* call_predicate(Expander& x, const Builder& make, Syntax* predicate, Variable* value) {
  const bool is_macro = predicate->is_identifier() &&
                        std::holds_alternative<const Macro*>(x.look_up(predicate).meaning);
  return is_macro ? expand_call_on(x, predicate, value)
                  : make.call(x.expand(predicate), {make.reference(value)});
}

Node* or_false(const Builder& make, Variable* value, Node* test) {
  return make.branch(make.reference(value), test, make.constant(JIRD_TRUE));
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

Syntax* trust_marker(Expander& x, Trust trust, const Syntax* where) {
  return x.store.atom(intern(x.datums.vm(), kMarkers.at(static_cast<size_t>(trust))),
                      Source::of(where));
}

StaticType static_type(Expander& x, const Annotation& annotation) {
  return {static_type(x, annotation.type), annotation.trust == Trust::Nullable};
}

Node* check_predicate(Expander& x, const Builder& make, Variable* value, Syntax* predicate,
                      bool skips_false) {
  Node* test = call_predicate(x, make, predicate, value);
  return require(x, make, skips_false ? or_false(make, value, test) : test,
                 fmt::format("{} must satisfy {}", value->name, x.store.describe(predicate)),
                 value);
}

Variable* enforce(Expander& x, const Builder& make, Variable* value, const Annotation& annotation,
                  Steps& checks) {
  const bool is_nullable = annotation.trust == Trust::Nullable;
  if (annotation.type.is("t")) return value;
  if (annotation.type.is_interface()) {
    Node* view = annotation.type.interface->cast(x, make, make.reference(value));
    if (is_nullable) view = make.branch(make.reference(value), view, make.constant(JIRD_FALSE));
    checks.push_back({make.variable(value->name), view});
    return checks.back().variable;
  }
  Node* test = annotation.type.test(make, value);
  const std::string expectation =
      fmt::format("{} must be {}of type {}", value->name, is_nullable ? "#f or " : "",
                  annotation.type.spelling(x));
  checks.push_back({nullptr, require(x, make, is_nullable ? or_false(make, value, test) : test,
                                     expectation, value)});
  return value;
}

Variable* annotate(Expander& x, Variable* variable, SyntaxList contract, Steps& checks) {
  const Contract parsed = parse_contract(x, contract);
  const Builder make = x.at(contract[0]);
  if (parsed.predicate != nullptr) {
    checks.push_back({nullptr, check_predicate(x, make, variable, parsed.predicate, false)});
  }
  if (parsed.type == nullptr) return variable;
  if (const std::optional<TypeBits> bits = primitive_type(x, parsed.type)) {
    const bool is_nullable = parsed.trust == Trust::Nullable;
    if (parsed.checks_type()) {
      checks.push_back({nullptr, make.check(variable, is_nullable ? *bits | types::False : *bits)});
    }
    variable->annotation = StaticType{TypeId::of(*bits), is_nullable};
    return variable;
  }
  const Annotation annotation{resolve_type(x, unshadowed(x, parsed.type, variable)), parsed.trust};
  if (parsed.checks_type()) {
    Variable* raw = std::exchange(variable, enforce(x, make, variable, annotation, checks));
    variable->span = raw->span;
  }
  variable->annotation = static_type(x, annotation);
  x.state<Annotations>().by_variable.insert_or_assign(variable, annotation);
  x.hooks.is_dotted = is_dotted;
  x.hooks.expand_dotted = expand_dotted;
  return variable;
}

const Annotation* find_annotation(Expander& x, const Variable* variable) {
  const auto& known = x.state<Annotations>().by_variable;
  const auto found = known.find(variable);
  return found == known.end() ? nullptr : &found->second;
}

bool is_void_type(Expander& x, Syntax* type) {
  return !primitive_type(x, type) && resolve_type(x, type).is("void");
}

}  // namespace jird
