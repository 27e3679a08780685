#include "frontend/classes/interface_info.h"

#include <algorithm>
#include <map>
#include <memory>
#include <unordered_set>
#include <utility>

#include "frontend/classes/class_names.h"
#include "frontend/classes/named_type.h"
#include "frontend/classes/support.h"
#include "frontend/classes/type_name.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kNotAnInterface{"not-an-interface",
                                                   "`{}` is a class, and not an interface"};

ast::Variable* views_variable(Expander& x, std::string_view name, Syntax* where) {
  return std::get<ast::Variable*>(
      x.resolve(x.library_name("gerbil/core/views", name, where)).meaning);
}

// Of an interface that is reached twice, the later place counts.
std::vector<const InterfaceInfo*> find_precedence(const InterfaceInfo& info) {
  std::vector<const InterfaceInfo*> order;
  std::unordered_set<const InterfaceInfo*> seen;
  const std::vector<const InterfaceInfo*> mixins = info.mixins();
  for (const InterfaceInfo* mixin : reversed(mixins)) {
    for (const InterfaceInfo* ancestor : reversed(mixin->precedence)) {
      if (seen.insert(ancestor).second) order.push_back(ancestor);
    }
  }
  order.push_back(&info);
  std::ranges::reverse(order);
  return order;
}

struct LocalInterfaces {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  std::map<std::pair<const Module*, Datum>, size_t> counts;
};

// Interfaces of one name differ by their module. Those that a macro names or a procedure holds are
// also numbered.
std::string selector_prefix(Expander& x, const InterfaceInfo& info) {
  const Context home = info.definition();
  const Name* name = info.syntax.name->name();
  std::string prefix =
      (home.module->id.empty() ? "" : home.module->id + "::") + x.store.spelling(name);
  if (home.depth != 0) {
    prefix +=
        fmt::format("@local{}", ++x.state<LocalInterfaces>().counts[{home.module, name->symbol}]);
  } else if (name->mark != nullptr) {
    prefix += fmt::format("@{}", info.type()->index);
  }
  return prefix + "::";
}

Value make_selectors(Expander& x, const InterfaceInfo& info) {
  std::vector<Value> lists;
  for (const InterfaceInfo::Method& method : info.methods) {
    const Datum name = method.declared->name();
    std::vector<Value> names;
    for (const InterfaceInfo* owner : info.precedence) {
      if (owner->find_method(name) != nullptr) names.push_back(x.datums[owner->selector(x, name)]);
    }
    names.push_back(x.datums[name]);
    x.spend(Work::Syntax, info.precedence.size());
    lists.push_back(make_list(x.datums.vm(), names));
  }
  return make_list(x.datums.vm(), lists);
}

}  // namespace

const MacroKind kInterfaceKind{"interface", restore_type<InterfaceInfo>};

InterfaceSyntax parse_interface(Expander& x, Syntax* form) {
  const std::vector<Syntax*> parts = form->items();
  InterfaceSyntax parsed{parts[1]};
  if (!parts[1]->is_identifier()) {
    const auto head = x.parse_list(parts[1], "a name, or (name mixin ...)", 1);
    parsed.name = x.parse_identifier(head[0]);
    parsed.mixins.assign(head.begin() + 1, head.end());
  }
  for (size_t i = 2; i < parts.size(); ++i) {
    if (!parts[i]->is_pair() || !parts[i]->car()->is_identifier()) {
      x.reject_shape(parts[i], "a method (name parameter ...), and perhaps `=> Type` after it");
    }
    InterfaceSyntax::Method& method =
        parsed.methods.emplace_back(InterfaceSyntax::Method{parts[i]});
    if (i + 1 == parts.size() || !x.store.is_spelled(parts[i + 1], "=>")) continue;
    if (i + 2 == parts.size()) x.reject_shape(parts[i + 1], "a type after `=>`");
    i += 2;
    method.result = parts[i];
  }
  return parsed;
}

InterfaceSyntax::Method InterfaceInfo::Method::at(Expander& x, Syntax* where) const {
  const Mark* mark = mark_for(x, *owner, where);
  return {x.store.wrap(declared->form, mark),
          declared->result == nullptr ? nullptr : x.store.wrap(declared->result, mark)};
}

InterfaceInfo::InterfaceInfo(Expander& x, MacroRecipe recipe)
    : Macro(std::move(recipe)),
      syntax(parse_interface(x, this->recipe().source)),
      precedence(find_precedence(*this)),
      selector_prefix_(selector_prefix(x, *this)) {
  for (const InterfaceInfo* owner : precedence) {
    for (const InterfaceSyntax::Method& declared : owner->syntax.methods) {
      if (positions_.try_emplace(declared.name(), methods.size()).second) {
        methods.push_back({owner, &declared});
      }
    }
  }
  selectors_ = x.datums.hold(make_selectors(x, *this));
}

// Alone it is the descriptor, and (V x) is (%view V x).
Syntax* InterfaceInfo::transform(Expander& x, const Mark* mark) const {
  Syntax* use = mark->use;
  const Source source = Source::of(use);
  if (use->is_pair()) {
    return x.store.pair(x.library_name("jird/gerbil", "%view", use), use, source);
  }
  const Name* descriptor = derived_name(x, kInterfaceDescriptorName)->name();
  return x.store.identifier(x.store.add_mark(descriptor, mark), source);
}

const Macro* InterfaceInfo::in_role(Expander& /*x*/, MacroRole role) const {
  return role == MacroRole::Identifier ? this : nullptr;
}

std::vector<const InterfaceInfo*> InterfaceInfo::mixins() const { return parents_of(*this); }

const InterfaceInfo::Method* InterfaceInfo::find_method(Datum name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? nullptr : &methods[found->second];
}

Datum InterfaceInfo::selector(Expander& x, Datum method) const {
  return x.datums.symbol(selector_prefix_ + x.datums.name(method));
}

Syntax* InterfaceInfo::derived_name(Expander& x, std::string_view pattern,
                                    std::string_view method) const {
  return derive_name(x, syntax.name, pattern, syntax.name, method);
}

Node* InterfaceInfo::selectors(Expander& x, const Builder& make) const {
  return make.constant(x.datums[selectors_]);
}

Node* InterfaceInfo::cast_or(Expander& x, const Builder& make, Node* value, Node* fail) const {
  return call_primitive(make, "%cast",
                        {value, make.reference(type()), selectors(x, make),
                         make.reference(views_variable(x, "%find-view", syntax.name)), fail});
}

Node* InterfaceInfo::cast(Expander& x, const Builder& make, Node* value) const {
  Node* fail = make.reference(views_variable(x, "%fail-cast", syntax.name));
  return make.claim(ast::Claim::Kind::Has, {static_type(x, TypeName::of(*this))},
                    cast_or(x, make, value, fail));
}

Node* InterfaceInfo::try_cast(Expander& x, const Builder& make, Node* value) const {
  return make.claim(ast::Claim::Kind::Has, {static_type(x, TypeName::of(*this)), true},
                    cast_or(x, make, value, make.constant(JIRD_FALSE)));
}

const InterfaceInfo& resolve_interface(Expander& x, Syntax* name) {
  const TypeName type = resolve_type(x, name);
  if (!type.is_interface()) x.reject(kNotAnInterface, name, x.spelling(name));
  return *type.interface;
}

}  // namespace jird
