#include "driver/doc/classes.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "driver/doc/comments.h"
#include "driver/doc/usages.h"
#include "frontend/classes/class_names.h"

namespace jird::doc {
namespace {

// Makes the entries of one class or interface. In a pattern, {0} is its name and {1} a part's.
class Family {
 public:
  explicit Family(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] std::string fill(std::string_view pattern, std::string_view part = {}) const {
    return fmt::format(fmt::runtime(pattern), name_, part);
  }

  void add(Entry entry) { entries_.push_back(std::move(entry)); }

  void add_call(std::string_view name, std::string_view operands, std::string_view text,
                std::string_view part = {}) {
    const std::string spelling = fill(name, part);
    add({spelling, "procedure", {fmt::format("({} {}", spelling, operands)}, fill(text, part)});
  }

  void add_value(std::string_view name, std::string_view text) {
    add({.name = fill(name), .text = fill(text)});
  }

  void add_method(const Entry& checked, std::string_view method) {
    add(checked);
    add(renamed(checked, fill(kDispatcherAlias, method)));
    for (const auto pattern : {kUncheckedDispatcherName, kUncheckedDispatcherAlias}) {
      add(renamed(checked, fill(pattern, method)));
      entries_.back().text = fill("As `{0}-{1}`, on a view, and without the contracts.", method);
    }
  }

  std::vector<Entry> take() { return std::move(entries_); }

 private:
  std::string name_;
  std::vector<Entry> entries_;
};

// As in " Its slots are `x`, `y`.", or nothing without items.
template <typename Items, typename Spell>
std::string listed(std::string_view start, const Items& items, Spell spell) {
  std::string names;
  for (const auto& item : items) {
    names += fmt::format("{}`{}`", names.empty() ? "" : ", ", spell(item));
  }
  return names.empty() ? "" : fmt::format("{} {}.", start, names);
}

std::string default_usage(Expander& x, const ClassInfo& info) {
  const bool is_positional =
      info.is_struct && std::ranges::none_of(info.slots, &ClassInfo::Slot::has_default);
  std::string usage = '(' + x.spelling(info.syntax.name);
  for (const ClassInfo::Slot& slot : info.slots) {
    usage += fmt::format(" {}{}", x.datums.name(slot.name), is_positional ? "" : ": value");
  }
  return usage + ')';
}

void add_slot(Family& family, const std::string& slot) {
  for (const std::string mark : {"", "&"}) {
    family.add_call(mark + std::string(kAccessorName), "object)", "Reads the slot `{1}`.", slot);
    const std::string_view raw = "Writes the slot `{1}`, without any contract that it has.";
    family.add_call(mark + std::string(kMutatorName), "object value)",
                    mark.empty() ? "Writes the slot `{1}`." : raw, slot);
    family.add_call(mark + std::string(kRawMutatorName), "object value)", raw, slot);
  }
}

}  // namespace

std::vector<Entry> class_entries(Expander& x, const ClassInfo& info, const std::string& comment,
                                 const Entry& initializer) {
  const std::string name = x.spelling(info.syntax.name);
  Family family(name);
  Entry own = info.constructor ? renamed(initializer, name)
                               : Entry{.name = name, .usages = {default_usage(x, info)}};
  Entry maker = renamed(own, family.fill(kConstructorName));
  maker.kind = "procedure";
  maker.text = family.fill("Makes an instance of `{0}`.");
  add_sentences(maker.text, comment);
  add_sentences(maker.text, own.text);

  own.kind = info.is_struct ? "struct" : "class";
  own.text = comment;
  const auto class_name = [&](const ClassInfo* super) { return x.spelling(super->syntax.name); };
  const auto slot_name = [&](const SlotDeclaration& slot) { return x.spelling(slot.name); };
  add_sentences(own.text, listed("It extends", info.supers(), class_name));
  add_sentences(own.text, listed("Its own slots are", info.syntax.slots, slot_name));
  family.add(std::move(own));
  family.add(std::move(maker));
  family.add_call(kPredicateName, "value) => :boolean", "Whether it is an instance of `{0}`.");
  family.add_value(kDescriptorName, "The class `{0}`, as a value.");
  for (const ClassInfo::Slot& slot : info.slots) add_slot(family, x.datums.name(slot.name));
  return family.take();
}

std::vector<Entry> interface_entries(Expander& x, const InterfaceInfo& info,
                                     const std::string& comment) {
  const std::string name = x.spelling(info.syntax.name);
  Family family(name);
  const auto method_name = [&](const InterfaceInfo::Method& method) {
    return x.datums.name(method.declared->name());
  };
  Entry own{name, "interface", {family.fill("({0} object) => {0}")}, comment};
  add_sentences(own.text, listed("Its methods are", info.methods, method_name));
  family.add(std::move(own));
  family.add_call(kConstructorName, "object)", "Casts it to `{0}`, or raises a `CastError`.");
  family.add_call(kTryCastName, "object)", "Casts it to `{0}`, or gives #f.");
  family.add_call(kPredicateName, "value) => :boolean", "Whether it is a view of exactly `{0}`.");
  family.add_call(kSatisfiesName, "value) => :boolean", "Whether it can be cast to `{0}`.");
  family.add_value(kDescriptorName, "The class of the views of `{0}`.");
  family.add_value(kInterfaceDescriptorName, "The interface `{0}`, as a value.");
  for (const InterfaceInfo::Method& method : info.methods) {
    const auto& [form, result] = *method.declared;
    Entry entry{family.fill(kDispatcherName, method_name(method)), "procedure"};
    entry.usages = {usage_of(x, entry.name + " object", form->cdr()) +
                    (result != nullptr ? " => " + written(x, result) : "")};
    entry.text = prose_of(comment_above(x.sources, form->span()));
    if (entry.text.empty())
      entry.text = family.fill("Calls the method `{1}`.", method_name(method));
    family.add_method(entry, method_name(method));
  }
  return family.take();
}

std::vector<Entry> record_entries(Expander& x, Syntax* operands, const std::string& comment) {
  const std::vector<Syntax*> parts = operands->items();
  const auto head_of = [](Syntax* part) { return part->is_pair() ? part->car() : part; };
  const std::string name = written(x, head_of(parts[0]));
  Family family(name);
  const auto add = [&](Syntax* id, const std::string& rest, std::string_view text,
                       std::string_view field = {}) {
    if (!id->is_identifier()) return;
    const std::string spelling = x.spelling(id);
    family.add({spelling, "procedure", {'(' + spelling + rest}, family.fill(text, field)});
  };
  family.add({.name = name, .kind = "record type", .text = comment});
  std::string all_fields;
  for (size_t i = 3; i < parts.size(); ++i) {
    const std::string field = written(x, head_of(parts[i]));
    all_fields += ' ' + field;
    if (parts[i]->length() < 2) continue;
    const std::vector<Syntax*> names = parts[i]->items();
    add(names[1], " record)", "Reads the field `{1}` of a `{0}`.", field);
    if (names.size() > 2)
      add(names[2], " record value)", "Writes the field `{1}` of a `{0}`.", field);
  }
  add(head_of(parts[1]),
      parts[1]->is_pair() ? usage_of(x, "", parts[1]->cdr()).substr(1) : all_fields + ')',
      "Makes a record of the type `{0}`.");
  add(parts[2], " value) => :boolean", "Whether it is a record of the type `{0}`.");
  return family.take();
}

std::vector<Entry> extension_entries(Expander& x, Syntax* operands, const std::string& comment) {
  Family family(x.spelling(operands->car()));
  Syntax* head = operands->cdr()->car();
  const std::string method = x.spelling(head->car());
  Entry entry{.name = family.fill(kDispatcherName, method), .text = comment};
  add_procedure(x, entry.name, head->cdr(), operands->cdr()->cdr(), entry);
  family.add_method(entry, method);
  return family.take();
}

}  // namespace jird::doc
