#include "frontend/classes/class_info.h"

#include <algorithm>
#include <memory>

#include "frontend/classes/class_names.h"
#include "frontend/classes/named_type.h"
#include "runtime/classes/linearize.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kFinalSuper{"final-superclass",
                                               "`{}` is final, so it cannot be extended"};
constexpr SourceError<std::string> kNoPrecedence{
    "no-precedence-order",
    "the superclasses of `{}` fit in no order: each class must come before its own superclasses, "
    "and the structs must form one chain at the end"};
constexpr SourceError<std::string, std::string> kTwoConstructors{
    "conflicting-constructors",
    "the superclasses have different constructors, `{}` and `{}`; choose with `constructor:`"};

Node* fixnum(const Builder& make, size_t n) {
  return make.constant(jird_fixnum(static_cast<int64_t>(n)));
}

}  // namespace

const MacroKind kStructKind{"struct", restore_type<ClassInfo>};
const MacroKind kClassKind{"class", restore_type<ClassInfo>};

bool ClassInfo::Slot::has_contract() const {
  return std::ranges::any_of(declarations,
                             [](const auto& entry) { return !entry.second->contract.empty(); });
}

bool ClassInfo::Slot::has_default() const {
  return std::ranges::any_of(
      declarations, [](const auto& entry) { return entry.second->default_value != nullptr; });
}

ClassInfo::ClassInfo(Expander& x, MacroRecipe recipe)
    : Macro(std::move(recipe)),
      syntax(parse_class(x, this->recipe().source, *definition().module)),
      is_struct(this->recipe().kind == &kStructKind || syntax.option("struct") != nullptr),
      is_final(syntax.option("final") != nullptr) {
  inherit(x);
  lay_out_slots();
  check_listed_slots(x);
}

void ClassInfo::inherit(Expander& x) {
  const Syntax* own_constructor = syntax.option("constructor");
  if (own_constructor != nullptr) constructor = own_constructor->name()->symbol;
  std::vector<std::vector<const ClassInfo*>> lists;
  const std::vector<const ClassInfo*> direct = supers();
  for (size_t i = 0; i < direct.size(); ++i) {
    const ClassInfo& super = *direct[i];
    if (super.is_final) x.reject(kFinalSuper, syntax.supers[i], x.spelling(syntax.supers[i]));
    lists.push_back(super.precedence);
    if (own_constructor != nullptr || !super.constructor) continue;
    if (constructor && constructor != super.constructor) {
      x.reject(kTwoConstructors, syntax.supers[i], x.datums.name(*constructor),
               x.datums.name(*super.constructor));
    }
    constructor = super.constructor;
  }
  auto ancestors =
      linearize(std::move(lists), [](const ClassInfo* info) { return info->is_struct; });
  if (!ancestors) x.reject(kNoPrecedence, syntax.name, x.spelling(syntax.name));
  precedence = std::move(*ancestors);
  precedence.insert(precedence.begin(), this);
}

void ClassInfo::lay_out_slots() {
  for (const ClassInfo* owner : reversed(precedence)) {
    for (const SlotDeclaration& declared : owner->syntax.slots) {
      const Datum name = declared.name->name()->symbol;
      const auto [position, is_new] = positions_.try_emplace(name, slots.size());
      if (is_new) slots.push_back({name});
      auto& declarations = slots[position->second].declarations;
      declarations.emplace(declarations.begin(), owner, &declared);
    }
  }
}

void ClassInfo::check_listed_slots(Expander& x) const {
  for (Syntax* listed : {syntax.option("print"), syntax.option("equal")}) {
    if (listed == nullptr) continue;
    for (Syntax* slot : listed->items()) {
      if (!position_of(slot->name()->symbol)) {
        x.reject(kUnknownSlot, slot, x.spelling(syntax.name), x.spelling(slot));
      }
    }
  }
}

Syntax* ClassInfo::transform(Expander& x, const Mark* mark) const {
  Syntax* use = mark->use;
  const Name* maker = x.store.add_mark(derived_name(x, kConstructorName)->name(), mark);
  if (!use->is_pair()) return x.store.identifier(maker, Source::of(use));
  return x.store.pair(x.store.identifier(maker, Source::of(use->car())), use->cdr(),
                      Source::of(use));
}

const Macro* ClassInfo::in_role(Expander& /*x*/, MacroRole role) const {
  return role == MacroRole::Identifier ? this : nullptr;
}

std::vector<const ClassInfo*> ClassInfo::supers() const { return parents_of(*this); }

std::optional<size_t> ClassInfo::position_of(Datum slot) const {
  const auto found = positions_.find(slot);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

Syntax* ClassInfo::derived_name(Expander& x, std::string_view pattern,
                                std::string_view slot) const {
  return derive_name(x, syntax.name, pattern, syntax.name, slot);
}

Node* ClassInfo::test(const Builder& make, Node* value) const {
  return make.call(PrimId::record_p, {value, make.reference(type())});
}

Node* ClassInfo::read(const Builder& make, Node* object, size_t slot) const {
  return make.call(is_struct || is_final ? PrimId::record_ref : PrimId::mixin_ref,
                   {object, make.reference(type()), fixnum(make, slot)});
}

Node* ClassInfo::write(const Builder& make, Node* object, size_t slot, Node* value) const {
  return make.call(is_struct || is_final ? PrimId::record_set : PrimId::mixin_set,
                   {object, make.reference(type()), fixnum(make, slot), value});
}

const ClassInfo* find_class(Expander& x, Syntax* id) {
  if (!id->is_identifier()) return nullptr;
  const Meaning meaning = x.look_up(id).meaning;
  const auto* macro = std::get_if<const Macro*>(&meaning);
  return macro == nullptr ? nullptr : dynamic_cast<const ClassInfo*>(*macro);
}

const Mark* mark_for(Expander& x, const Macro& macro, Syntax* use) {
  const Module& home = *macro.definition().module;
  return x.store.new_mark(macro.definition(), use, home.is_stdlib,
                          x.environment.module().phase - home.phase);
}

}  // namespace jird
