#include "frontend/classes/dotted.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <unordered_map>

#include "frontend/classes/annotation.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string, std::string> kUntypedSlot{
    "untyped-slot", "the slot `{}` has no declared type, so `.{}` cannot follow it"};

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
  for (const auto part : std::views::split(spelling, '.')) {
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

// The slot that a dotted name ends in, after the steps that reach its object.
struct Place {
  Steps steps;
  Variable* object;
  Trust trust;
  const ClassInfo* owner = nullptr;
  size_t slot = 0;
};

Place find_place(Expander& x, Syntax* id) {
  const Builder make = x.at(id);
  const std::vector<std::string>& parts = parts_of(x, id);
  Place place{{}, annotated_root(x, id), Trust::Checked};
  Annotation annotation = *find_annotation(x, place.object);
  for (size_t i = 1;; ++i) {
    const bool tests_null = parts[i].size() > 1 && parts[i][0] == '?';
    const std::string name = parts[i].substr(tests_null ? 1 : 0);
    place.owner = annotation.type.defined;
    place.trust = annotation.trust;
    const auto slot =
        place.owner != nullptr ? place.owner->position_of(x.datums.symbol(name)) : std::nullopt;
    if (!slot) x.reject(kUnknownSlot, id, annotation.type.spelling(x), name);
    place.slot = *slot;
    if (tests_null) {
      place.steps.push_back({nullptr, require(x, make, make.reference(place.object),
                                              parts[i - 1] + " must be an object", place.object)});
    }
    if (i + 1 == parts.size()) return place;

    const std::optional<Annotation> next = slot_annotation(x, place.owner->slots[*slot], id);
    if (!next) x.reject(kUntypedSlot, id, name, parts[i + 1]);
    annotation = *next;
    Node* value = place.owner->read(make, make.reference(place.object), *slot);
    place.object = make.variable(name);
    place.steps.push_back({place.object, value});
  }
}

}  // namespace

bool is_dotted(Expander& x, Syntax* id) { return annotated_root(x, id) != nullptr; }

Node* expand_dotted(Expander& x, Syntax* id) {
  const Builder make = x.at(id);
  Place place = find_place(x, id);
  return make.let(std::move(place.steps),
                  place.owner->read(make, make.reference(place.object), place.slot));
}

Node* assign_dotted(Expander& x, Syntax* id, Syntax* value) {
  const Builder make = x.at(id);
  Place place = find_place(x, id);
  const ClassInfo::Slot& slot = place.owner->slots[place.slot];
  Variable* stored = make.variable(x.datums.name(slot.name));
  place.steps.push_back({stored, x.expand(value)});
  if (place.trust != Trust::Trusted) check_slot(x, slot, stored, id, place.steps);
  return make.let(std::move(place.steps), place.owner->write(make, make.reference(place.object),
                                                             place.slot, make.reference(stored)));
}

}  // namespace jird
