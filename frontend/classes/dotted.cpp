#include "frontend/classes/dotted.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/classes/class_names.h"
#include "frontend/classes/interface_info.h"
#include "frontend/classes/slot_contract.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string, std::string> kUntypedSlot{
    "untyped-slot", "the slot `{}` has no declared type, so `.{}` cannot follow it"};
constexpr SourceError<std::string, std::string> kSlotOfInterface{
    "slot-of-interface", "`{}` is an interface, so `.{}` can only be called, as a method"};

// The parts of each name between its dots; none if it has no dot, or an empty part.
struct SplitNames {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  std::unordered_map<Datum, std::vector<std::string>> parts;
};

const std::vector<std::string>& parts_of(Expander& x, const Syntax* id) {
  const auto [entry, is_new] = x.state<SplitNames>().parts.try_emplace(id->name()->symbol);
  std::vector<std::string>& parts = entry->second;
  if (!is_new) return parts;
  const std::string spelling = x.spelling(id);
  for (const auto part : split_at(spelling, '.')) {
    parts.emplace_back(part.begin(), part.end());
  }
  if (parts.size() == 1 || std::ranges::any_of(parts, &std::string::empty)) parts.clear();
  return parts;
}

Variable* annotated_root(Expander& x, Syntax* id) {
  if (!id->is_identifier() || parts_of(x, id).empty()) return nullptr;
  const Meaning meaning = x.look_up(x.store.identifier_like(id, parts_of(x, id)[0])).meaning;
  const auto* variable = std::get_if<Variable*>(&meaning);
  return variable != nullptr && find_annotation(x, *variable) != nullptr ? *variable : nullptr;
}

// One step of a dotted name, after the steps that reach its receiver.
struct Place {
  Steps steps;
  Variable* object;
  Annotation annotation;
  std::string name = {};
};

const ClassInfo::Slot& slot_at(Expander& x, const Place& place, Syntax* id) {
  const TypeName& type = place.annotation.type;
  if (type.is_interface()) x.reject(kSlotOfInterface, id, type.spelling(x), place.name);
  const auto position = type.defined != nullptr
                            ? type.defined->position_of(x.datums.symbol(place.name))
                            : std::nullopt;
  if (!position) x.reject(kUnknownSlot, id, type.spelling(x), place.name);
  return type.defined->slots[*position];
}

Node* read_slot(Expander& x, const Place& place, Syntax* id) {
  const Builder make = x.at(id);
  const ClassInfo::Slot& slot = slot_at(x, place, id);
  const ClassInfo& owner = *place.annotation.type.defined;
  Node* value = owner.read(make, make.reference(place.object), &slot - owner.slots.data());
  const std::optional<Annotation> declared = slot_contract(x, slot, id).annotation;
  return declared ? make.claim(ast::Claim::Kind::Has, static_type(x, *declared), value) : value;
}

Place find_last_step(Expander& x, Syntax* id) {
  const Builder make = x.at(id);
  const std::vector<std::string>& parts = parts_of(x, id);
  Variable* root = annotated_root(x, id);
  Place place{{}, root, *find_annotation(x, root)};
  for (size_t i = 1;; ++i) {
    const bool tests_null = parts[i].size() > 1 && parts[i][0] == '?';
    place.name = parts[i].substr(tests_null ? 1 : 0);
    if (tests_null) {
      place.steps.push_back(
          {nullptr, require(x, make, make.reference(place.object),
                            place.object->name + " must be an object", place.object)});
    }
    if (i + 1 == parts.size()) return place;

    const std::optional<Annotation> next = slot_contract(x, slot_at(x, place, id), id).annotation;
    if (!next) x.reject(kUntypedSlot, id, place.name, parts[i + 1]);
    place.steps.push_back({make.variable(place.name), read_slot(x, place, id)});
    place.object = place.steps.back().variable;
    place.annotation = *next;
  }
}

// An extension method is looked for where it is used, and then beside the interface.
Syntax* find_dispatcher(Expander& x, const Place& place, Syntax* id) {
  const InterfaceInfo& info = *place.annotation.type.interface;
  const bool is_extension = info.find_method(x.datums.symbol(place.name)) == nullptr;
  for (const std::string_view pattern : {kUncheckedDispatcherName, kDispatcherName}) {
    if (pattern == kUncheckedDispatcherName && place.annotation.trust != Trust::Trusted) continue;
    Syntax* beside = info.derived_name(x, pattern, place.name);
    std::vector<Syntax*> candidates{x.store.identifier(
        x.store.add_mark(beside->name(), mark_for(x, info, id)), Source::of(id))};
    if (is_extension) {
      candidates.insert(candidates.begin(), x.store.identifier_like(id, x.spelling(beside)));
    }
    for (Syntax* candidate : candidates) {
      if (!std::holds_alternative<Unbound>(x.look_up(candidate).meaning)) return candidate;
    }
  }
  x.reject(kUnknownMethod, id, place.annotation.type.spelling(x), place.name);
}

// A dispatcher would cast an object that reflection has put in a slot without a cast. Any view will
// do, since a subclass may narrow the slot, and #f is for the cast to refuse.
void require_view(Expander& x, Place& place, Syntax* id) {
  const Builder make = x.at(id);
  Node* test = make.branch(make.reference(place.object), view_base(x, id).test(make, place.object),
                           make.constant(JIRD_TRUE));
  const std::string expectation = fmt::format(
      "the slot {} must hold a view of {}", place.object->name, place.annotation.type.spelling(x));
  place.steps.push_back({nullptr, require(x, make, test, expectation, place.object)});
}

Node* expand_dotted_call(Expander& x, Syntax* call) {
  const Builder make = x.at(call);
  Syntax* id = call->car();
  Place place = find_last_step(x, id);
  const bool dispatches = place.annotation.type.is_interface();
  const bool is_slot = parts_of(x, id).size() > 2;
  if (dispatches && is_slot && place.annotation.trust <= Trust::Nullable)
    require_view(x, place, id);
  Node* callee = dispatches ? x.expand(find_dispatcher(x, place, id)) : read_slot(x, place, id);
  Nodes args = x.expand_each(call->cdr()->items());
  if (dispatches) args.insert(args.begin(), x.at(id).reference(place.object));
  return make.let(std::move(place.steps), make.call(callee, std::move(args)));
}

}  // namespace

bool is_dotted(Expander& x, Syntax* id) { return annotated_root(x, id) != nullptr; }

Node* expand_dotted(Expander& x, Syntax* use) {
  if (use->is_pair()) return expand_dotted_call(x, use);
  Place place = find_last_step(x, use);
  Node* value = read_slot(x, place, use);
  return x.at(use).let(std::move(place.steps), value);
}

Node* assign_dotted(Expander& x, Syntax* id, Syntax* value) {
  const Builder make = x.at(id);
  Place place = find_last_step(x, id);
  const ClassInfo::Slot& slot = slot_at(x, place, id);
  const ClassInfo& owner = *place.annotation.type.defined;
  Variable* stored = make.variable(place.name);
  place.steps.push_back({stored, x.expand(value)});
  if (place.annotation.trust != Trust::Trusted)
    stored = check_slot(x, slot, stored, id, place.steps);
  Node* write = owner.write(make, make.reference(place.object), &slot - owner.slots.data(),
                            make.reference(stored));
  return make.let(std::move(place.steps), write);
}

}  // namespace jird
