#include "frontend/classes/class_description.h"

#include <span>
#include <string>
#include <vector>

#include "frontend/classes/annotation.h"
#include "frontend/classes/class_names.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

class Description {
 public:
  Description(Expander& x, const ClassInfo& info, Syntax* use)
      : x_(x), info_(info), use_(use), source_(Source::of(use)) {}

  Syntax* make() {
    const ClassSyntax& syntax = info_.syntax;
    Syntax* id = syntax.option("id");
    Syntax* name = syntax.option("name");
    Syntax* metaclass = syntax.option("metaclass");
    return list({
        id != nullptr ? id : symbol(class_id(x_, *info_.definition().module, syntax.name)),
        name != nullptr ? name : syntax.name,
        each(info_.supers(), [&](const ClassInfo* super) { return name_of(*super); }),
        each(syntax.slots, [](const SlotDeclaration& slot) { return slot.name; }),
        each(std::span(info_.precedence).subspan(1),
             [&](const ClassInfo* super) { return name_of(*super); }),
        each(info_.slots, [&](const ClassInfo::Slot& slot) { return atom(x_.datums[slot.name]); }),
        atom(jird_boolean(info_.is_struct)),
        atom(jird_boolean(info_.is_final)),
        atom(jird_boolean(syntax.option("system") != nullptr)),
        metaclass != nullptr ? from(info_, metaclass) : atom(JIRD_FALSE),
        atom(info_.constructor ? x_.datums[*info_.constructor] : JIRD_FALSE),
        derived(kDescriptorName),
        derived(kConstructorName),
        derived(kPredicateName),
        by_slot(kAccessorName),
        by_slot(kMutatorName),
        by_slot('&' + std::string(kAccessorName)),
        by_slot('&' + std::string(kMutatorName)),
        declared([&](const SlotDeclaration& slot) {
          return slot.contract.empty() ? nullptr : parse_contract(x_, slot.contract).type;
        }),
        declared([](const SlotDeclaration& slot) { return slot.default_value; }),
        declared([&](const SlotDeclaration& slot) {
          return slot.contract.empty() ? nullptr : list(slot.contract);
        }),
    });
  }

 private:
  Syntax* atom(Value value) { return x_.store.atom(value, source_); }
  Syntax* symbol(const std::string& name) { return atom(x_.datums[x_.datums.symbol(name)]); }
  Syntax* list(const std::vector<Syntax*>& items) { return list_at(x_, use_, items); }
  Syntax* from(const ClassInfo& owner, Syntax* part) {
    return x_.store.wrap(part, mark_for(x_, owner, use_));
  }
  Syntax* name_of(const ClassInfo& other) { return from(other, other.syntax.name); }
  Syntax* derived(std::string_view pattern, std::string_view slot = {}) {
    return from(info_, info_.derived_name(x_, pattern, slot));
  }

  // Without the items for which `part` gives null.
  template <typename Items, typename Part>
  Syntax* each(const Items& items, Part part) {
    std::vector<Syntax*> parts;
    for (const auto& item : items) {
      if (Syntax* made = part(item)) parts.push_back(made);
    }
    return list(parts);
  }

  Syntax* by_slot(std::string_view pattern) {
    return each(info_.slots, [&](const ClassInfo::Slot& slot) {
      return x_.store.pair(atom(x_.datums[slot.name]), derived(pattern, x_.datums.name(slot.name)),
                           source_);
    });
  }

  // For each slot, that part of the nearest declaration that has it.
  template <typename Part>
  Syntax* declared(Part part) {
    return each(info_.slots, [&](const ClassInfo::Slot& slot) -> Syntax* {
      for (const auto& [owner, declaration] : slot.declarations) {
        if (Syntax* found = part(*declaration)) {
          return x_.store.pair(atom(x_.datums[slot.name]), from(*owner, found), source_);
        }
      }
      return nullptr;
    });
  }

  Expander& x_;
  const ClassInfo& info_;
  Syntax* use_;
  Source source_;
};

}  // namespace

Syntax* describe_class(Expander& x, const ClassInfo& info, Syntax* use) {
  return Description(x, info, use).make();
}

}  // namespace jird
