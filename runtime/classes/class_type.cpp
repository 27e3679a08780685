// Makes the record type of a class: its precedence list, its slots, and what it inherits.
#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "runtime/classes/linearize.h"
#include "runtime/classes/lookup_table.h"
#include "runtime/classes/type_parts.h"
#include "runtime/prims.h"

namespace jird {
namespace {

constexpr std::array<std::pair<std::string_view, TypeFlag>, 4> kFlagProperties{{
    {"struct", TypeFlag::Struct},
    {"final", TypeFlag::Final},
    {"system", TypeFlag::System},
    {"metaclass", TypeFlag::HasMetaclass},
}};

constexpr std::array<std::pair<std::string_view, TypeFlag>, 5> kInheritedFlags{{
    {"gerbil#StackTrace::t", TypeFlag::StackTrace},
    {"gerbil#Error::t", TypeFlag::Error},
    {"gerbil#RuntimeException::t", TypeFlag::RuntimeException},
    {"gerbil#interface-instance::t", TypeFlag::Opaque},
    {"gerbil#interface-descriptor::t", TypeFlag::Opaque},
}};

Value spec_of(Value type) { return jird_fields(type)[JIRD_TYPE_SPEC]; }
std::vector<Value> slot_names(Value type) {
  return items_of(jird_fields(type)[JIRD_TYPE_SLOT_NAMES]);
}
bool is_struct(Value type) { return has_flag(type, TypeFlag::Struct); }

class ClassMaker {
 public:
  ClassMaker(Vm* vm, Value spec, std::span<const Value> ancestors)
      : vm_(vm),
        spec_(spec),
        ancestors_(ancestors),
        type_(allocate_type(vm, spec_part(spec, SpecPart::Name), ancestors)) {}

  Value make(Value supers, Value constructor) {
    store(JIRD_TYPE_SPEC, spec_);
    store(JIRD_TYPE_SUPERS, supers);
    store(JIRD_TYPE_CONSTRUCTOR, constructor);
    set_flags();
    lay_out_slots();
    for (const Value ancestor : ancestors_) {
      set_flag(ancestor, TypeFlag::HasSubclass);
      if (!jird_has_base(type_, ancestor)) add_mixin(ancestor);
    }
    store(JIRD_TYPE_PRINTED, chosen_slots("print", JIRD_TYPE_PRINTED));
    if (is_compared_by_slots())
      store(JIRD_TYPE_COMPARED, chosen_slots("equal", JIRD_TYPE_COMPARED));
    return type_;
  }

 private:
  void store(size_t field, Value value) { jird_store(vm_, jird_fields(type_) + field, value); }
  [[nodiscard]] bool has(Value spec, std::string_view key) const {
    return spec_property(vm_, spec, key) != JIRD_FALSE;
  }
  [[nodiscard]] Value nearest_struct() const {
    const auto found = std::ranges::find_if(ancestors_, is_struct);
    return found == ancestors_.end() ? JIRD_FALSE : *found;
  }

  void set_flags() {
    set_flag(type_, TypeFlag::Class);
    for (const auto& [key, flag] : kFlagProperties) {
      if (has(spec_, key)) set_flag(type_, flag);
    }
    for (const auto& [id, flag] : kInheritedFlags) {
      const auto passes_on = [flag = flag](Value ancestor) { return has_flag(ancestor, flag); };
      if (spec_part(spec_, SpecPart::Id) == intern(vm_, id) ||
          std::ranges::any_of(ancestors_, passes_on)) {
        set_flag(type_, flag);
      }
    }
  }

  void lay_out_slots() {
    for (const Value owner : line_of(type_)) {
      for (const Value slot : items_of(spec_part(spec_of(owner), SpecPart::Slots))) {
        const Value position = jird_fixnum(static_cast<int64_t>(slots_.size()));
        if (positions_.emplace(slot, position).second) slots_.push_back(slot);
      }
    }
    store(JIRD_TYPE_SLOT_NAMES, make_list(vm_, slots_));
  }

  void add_mixin(Value mixin) {
    set_flag(mixin, TypeFlag::IsMixin);
    const std::vector<Value> slots = slot_names(mixin);
    const Value positions = allocate_vector(vm_, slots.size());
    std::ranges::transform(slots, jird_vector_items(positions),
                           [&](Value slot) { return positions_.at(slot); });
    Value* table = jird_fields(type_) + JIRD_TYPE_MIXINS;
    if (*table == JIRD_FALSE) store(JIRD_TYPE_MIXINS, make_empty_lookup_table(vm_));
    put_in_lookup_table(vm_, table, mixin, positions);
  }

  [[nodiscard]] bool is_compared_by_slots() const {
    const Value base = nearest_struct();
    return has(spec_, "transparent") || has(spec_, "equal") ||
           (base != JIRD_FALSE && compared_slots(base) != JIRD_FALSE);
  }

  // The nearest struct has decided for its slots. Any other class may choose among the rest.
  Value chosen_slots(std::string_view key, size_t field) {
    std::unordered_set<Value> chosen;
    const Value base = nearest_struct();
    for (const Value owner :
         line_of(type_).subspan(base == JIRD_FALSE ? 0 : line_of(base).size())) {
      const Value listed = spec_property(vm_, spec_of(owner), key);
      const bool takes_all = listed == JIRD_TRUE || has(spec_of(owner), "transparent");
      for (const Value slot : takes_all ? slot_names(owner) : items_of(listed)) chosen.insert(slot);
    }
    // It holds the place of the raise, which is not for programs to see.
    if (has_flag(type_, TypeFlag::StackTrace)) chosen.erase(intern(vm_, "continuation"));

    std::vector<Value> entries =
        items_of(base == JIRD_FALSE ? JIRD_NULL : jird_fields(base)[field]);
    for (const Value slot : std::span(slots_).subspan(base == JIRD_FALSE ? 0 : slot_count(base))) {
      if (chosen.contains(slot)) entries.push_back(make_pair(vm_, slot, positions_.at(slot)));
    }
    return make_list(vm_, entries);
  }

  Vm* vm_;
  Value spec_;
  std::span<const Value> ancestors_;
  Value type_;
  std::vector<Value> slots_;
  std::unordered_map<Value, Value> positions_;
};

}  // namespace

Value spec_part(Value spec, SpecPart part) {
  for (int i = 0; i < static_cast<int>(part); ++i) spec = JIRD_CDR(spec);
  return part == SpecPart::Properties ? spec : JIRD_CAR(spec);
}

Value spec_property(Vm* vm, Value spec, std::string_view key) {
  const Value keyword = intern_keyword(vm, key);
  for (const Value property : items_of(spec_part(spec, SpecPart::Properties))) {
    if (jird_is_pair(property) && JIRD_CAR(property) == keyword) return JIRD_CDR(property);
  }
  return JIRD_FALSE;
}

Value make_class_type(Vm* vm, Value spec, Value supers) {
  const Value own_constructor = spec_part(spec, SpecPart::Constructor);
  Value constructor = own_constructor;
  std::vector<std::vector<Value>> lists;
  for (const Value super : items_of(supers)) {
    if (has_flag(super, TypeFlag::Final)) {
      return fail(vm, "cannot extend the final class", {type_name(super)});
    }
    lists.emplace_back(line_of(super).rbegin(), line_of(super).rend());
    const Value inherited = jird_fields(super)[JIRD_TYPE_CONSTRUCTOR];
    if (own_constructor != JIRD_FALSE || inherited == JIRD_FALSE) continue;
    if (constructor != JIRD_FALSE && constructor != inherited) {
      return fail(vm, "the superclasses have different constructors:", {constructor, inherited});
    }
    constructor = inherited;
  }
  const auto ancestors = linearize(std::move(lists), is_struct);
  if (!ancestors) {
    return fail(vm, "no precedence order fits the superclasses of", {JIRD_CAR(spec)});
  }
  return ClassMaker(vm, spec, *ancestors).make(supers, constructor);
}

}  // namespace jird

jird_value jird_class_type(jird_vm* vm, jird_value spec, jird_value supers) {
  return jird::make_class_type(vm, spec, supers);
}
