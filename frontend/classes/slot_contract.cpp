#include "frontend/classes/slot_contract.h"

#include <algorithm>
#include <string>
#include <vector>

#include "frontend/classes/interface_info.h"
#include "frontend/types/type_table.h"

namespace jird {
namespace {

using ast::Variable;

constexpr SourceError<std::string, std::string, std::string> kUnrelatedTypes{
    "unrelated-slot-type", "the slot `{}` cannot be both of type {} and of the unrelated type {}"};
constexpr SourceError<std::string, std::string> kMadeNullable{
    "slot-made-nullable", "the slot `{}` cannot admit #f, because `{}` does not let it"};

struct Declared {
  const ClassInfo* owner;
  Syntax* name;
  Contract contract;  // as it reads where it is applied
  TypeName type = {};

  [[nodiscard]] bool has_type() const { return contract.type != nullptr; }
};

// The nearest first.
std::vector<Declared> contracts_of(Expander& x, const ClassInfo::Slot& slot, Syntax* where) {
  std::vector<Declared> all;
  for (const auto& [owner, declaration] : slot.declarations) {
    if (declaration->contract.empty()) continue;
    Declared declared{owner, declaration->name, parse_contract(x, declaration->contract)};
    const Mark* mark = mark_for(x, *owner, where);
    for (Syntax** part : {&declared.contract.predicate, &declared.contract.type}) {
      if (*part != nullptr) *part = x.store.wrap(*part, mark);
    }
    if (declared.has_type()) declared.type = resolve_type(x, declared.contract.type);
    all.push_back(declared);
  }
  return all;
}

// The views of two interfaces are never the same objects, so these go by their mixins.
bool narrows(Expander& x, const TypeName& type, const TypeName& wider) {
  if (type.is_interface() && wider.is_interface()) {
    return std::ranges::count(type.interface->precedence, wider.interface) != 0;
  }
  return x.datums.types().is_subtype(static_type(x, type), static_type(x, wider));
}

// `:pair` extends `:list`, though the test for a list is narrower.
bool are_related(Expander& x, const TypeName& a, const TypeName& b) {
  return narrows(x, a, b) || narrows(x, b, a) ||
         (a.system != nullptr && b.system != nullptr &&
          x.datums.types().overlaps(static_type(x, a), static_type(x, b)));
}

SlotContract combine(Expander& x, const std::vector<Declared>& all) {
  SlotContract combined;
  for (const Declared& declared : all) {
    combined.has_predicate |= declared.contract.predicate != nullptr;
    if (!declared.has_type()) continue;
    std::optional<Annotation>& known = combined.annotation;
    // Checked markers come first in `Trust`, and the stricter before the other.
    const bool is_stricter =
        !known || (declared.contract.checks_type() && declared.contract.trust < known->trust);
    const Trust trust = is_stricter ? declared.contract.trust : known->trust;
    const bool is_narrower = !known || narrows(x, declared.type, known->type);
    known = Annotation{is_narrower ? declared.type : known->type, trust};
  }
  return combined;
}

void check_pair(Expander& x, const ClassInfo& info, const Declared& near, const Declared& far) {
  const bool is_own = near.owner == &info;
  Syntax* where = is_own ? near.name : info.syntax.name;
  const std::string slot = x.spelling(near.name);
  if (!are_related(x, near.type, far.type)) {
    x.report(kUnrelatedTypes, where, slot, near.type.spelling(x), far.type.spelling(x))
        .label(far.name->span(), "the inherited slot");
    throw FormRejected{};
  }
  if (is_own && near.contract.trust == Trust::Nullable && far.contract.trust == Trust::Checked) {
    x.report(kMadeNullable, where, slot, x.spelling(far.owner->syntax.name))
        .label(far.name->span(), "the inherited slot");
    throw FormRejected{};
  }
}

}  // namespace

ast::Signature::Parameter SlotContract::parameter(Expander& x, const Variable& variable) const {
  const bool is_checked = annotation && annotation->trust <= Trust::Nullable;
  return {variable.name, is_checked ? static_type(x, *annotation) : StaticType{}, has_predicate};
}

SlotContract slot_contract(Expander& x, const ClassInfo::Slot& slot, Syntax* where) {
  return combine(x, contracts_of(x, slot, where));
}

Variable* check_slot(Expander& x, const ClassInfo::Slot& slot, Variable* value, Syntax* where,
                     Steps& checks) {
  const Builder make = x.at(where);
  const std::vector<Declared> all = contracts_of(x, slot, where);
  const std::optional<Annotation> combined = combine(x, all).annotation;
  const bool is_nullable = combined && combined->trust == Trust::Nullable;
  for (const Declared& declared : all) {
    if (declared.contract.predicate == nullptr) continue;
    const bool skips_false = is_nullable || declared.contract.trust == Trust::Nullable;
    checks.push_back(
        {nullptr, check_predicate(x, make, value, declared.contract.predicate, skips_false)});
  }
  if (!combined || combined->trust > Trust::Nullable) return value;
  for (const Declared& declared : all) {
    if (declared.contract.checks_type() && !narrows(x, combined->type, declared.type)) {
      enforce(x, make, value, {declared.type, declared.contract.trust}, checks);
    }
  }
  return enforce(x, make, value, *combined, checks);
}

void check_redeclared_slots(Expander& x, const ClassInfo& info) {
  for (const ClassInfo::Slot& slot : info.slots) {
    const bool is_redeclared = slot.declarations[0].first == &info;
    if (slot.declarations.size() < 2 || (!is_redeclared && info.syntax.supers.size() < 2)) continue;
    Expander::attempt([&] {
      std::vector<Declared> all = contracts_of(x, slot, info.recipe().source);
      std::erase_if(all, [](const Declared& declared) { return !declared.has_type(); });
      // What a single superclass passes on has been checked.
      const size_t count = info.syntax.supers.size() < 2 ? 1 : all.size();
      for (size_t near = 0; near < count; ++near) {
        for (size_t far = near + 1; far < all.size(); ++far)
          check_pair(x, info, all[near], all[far]);
      }
    });
  }
}

}  // namespace jird
