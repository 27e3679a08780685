#include "middle/database/entry.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <utility>

#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "middle/database/special_cases.h"
#include "middle/emitter.h"

namespace jird::ir {
namespace {

using namespace types;

constexpr std::string_view kEntries =
#include "middle/database/entries.def"
    ;

constexpr auto kExtraTypes = std::to_array<std::pair<std::string_view, TypeBits>>({
    {"natural", Natural},
    {"byte", Byte},
    {"length", Length},
    {"whole", Integer | Flonum},
    {"table", HashTable},
});

// Takes the next word off the front.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \n"));
  text.remove_prefix(word.size());
  return word;
}

// Takes a line off the front, with the indented ones after it.
std::string_view take_paragraph(std::string_view& text) {
  size_t end = text.find('\n');
  while (text.substr(end).starts_with("\n ")) end = text.find('\n', end + 1);
  const std::string_view paragraph = text.substr(0, end);
  text.remove_prefix(end + 1);
  return paragraph;
}

bool runs_code(const Prim& prim) {
  using namespace prim_flags;
  return prim.has(Control) || prim.has(Hosted) || prim.has(Intrinsic | Writes) ||
         prim.id == PrimId::call_with_values;
}

bool may_store(const Prim& prim) {
  return prim.has(prim_flags::Writes) && std::ranges::any_of(prim.params, [](TypeBits param) {
           return (param & (Pair | Vector | Box | Record)) != 0;
         });
}

class EntryParser {
 public:
  EntryParser(Datums& datums, TypeMatch& match, std::optional<PrimId> prim)
      : datums_(datums), table_(datums.types()), match_(match), entry_{.prim = prim} {}

  Entry parse(std::string_view text) {
    if (entry_.prim) add_row_facts(prim_info(*entry_.prim));
    if (!text.empty()) {
      const SourceFile& file = sources_.add("entries.def", std::string(text), true);
      const auto items = read_syntax(file, false, datums_.vm(), store_, diagnostics_);
      for (Syntax* item : checked(items)) add(item);
    }
    if (entry_.arms.empty()) add_row(prim_info(entry_.prim.value()));
    return std::move(entry_);
  }

 private:
  template <typename T>
  const T& checked(const std::optional<T>& parsed) {
    if (!parsed) throw std::logic_error(diagnostics_.render(false));
    return *parsed;
  }

  std::optional<TypeBits> extra_type(Syntax* name) {
    for (const auto& [spelling, bits] : kExtraTypes) {
      if (store_.is_spelled(name, spelling)) return bits;
    }
    return std::nullopt;
  }

  TypeId type_id(Syntax* syntax) {
    const auto extra = [&](Syntax* name) {
      const auto bits = extra_type(name);
      return bits ? std::optional(TypeId::of(*bits)) : std::nullopt;
    };
    return checked(parse_type(syntax, datums_, diagnostics_, {.type = extra}));
  }

  // What can be tested of `id` in a value, with the range that its syntax gives it.
  Type first_order(TypeId id, Syntax* syntax) {
    if (table_.atoms(id) == Procedure) return Type::of(Procedure);
    TypeBits bits = Any;
    for (Syntax* part : syntax->is_pair() ? syntax->items() : std::vector{syntax}) {
      bits |= extra_type(part).value_or(Never);
    }
    return meet(Type::from(table_, table_.erase(id)), Type::of(bits));
  }

  std::vector<Type> types_of(SyntaxList items) {
    std::vector<Type> types;
    for (Syntax* item : items) types.push_back(first_order(type_id(item), item));
    return types;
  }

  size_t position(Syntax* number) { return jird_fixnum_value(datums_[number->atom()]) - 1; }

  void add_row_facts(const Prim& prim) {
    entry_.runs_code = runs_code(prim) || prim.result == Never;
    entry_.is_clean = !entry_.runs_code && !may_store(prim);
    if (prim.tested != Never) {
      entry_.if_true = {Type::of(prim.tested)};
      entry_.if_false = {Type::of(Any & ~prim.tested)};
    }
    const auto index = std::ranges::find(prim.params, Index);
    if (index != prim.params.end()) entry_.index = index - prim.params.begin();
  }

  void add_row(const Prim& prim) {
    Arm arm{.result = Type::of(prim.result)};
    for (const TypeBits param : prim.params) {
      arm.arrow.required.push_back(TypeId::of(param));
      arm.params.push_back(Type::of(param == Index ? Natural : param));
    }
    if (takes_count(prim, prim.params.size() + 1)) {
      if (arm.params.empty()) arm.params.push_back(Type::of(Any));
      arm.arrow.rest = TypeId::of(arm.params.back().atoms);
    }
    arm.arrow.result = TypeId::of(prim.result);
    arm.written =
        prim.tested != Never ? table_.predicate(TypeId::of(prim.tested)) : table_.arrow(arm.arrow);
    entry_.arms.push_back(std::move(arm));
  }

  void add_predicate(Syntax* syntax) {
    const TypeId tested = type_id(syntax->cdr()->car());
    entry_.if_true = {Type::from(table_, tested)};
    entry_.if_false = {Type::from(table_, table_.complement(tested))};
    const TypeId written = table_.predicate(tested);
    entry_.arms.push_back(
        {written, table_.as_arrow(written).value(), false, {Type::of(Any)}, Type::of(Boolean)});
  }

  void add_arrow(Syntax* syntax) {
    Arm arm{.written = type_id(syntax), .is_polymorphic = store_.starts_with(syntax, "forall")};
    arm.arrow = table_.as_arrow(match_.instantiate(arm.written)).value();
    const auto parts = (arm.is_polymorphic ? syntax->items().back() : syntax)->cdr()->items();
    for (size_t i = 0; i + 1 < parts.size(); ++i) {
      arm.params.push_back(first_order(arm.arrow.parameter(i), parts[i]));
    }
    arm.result = first_order(arm.arrow.result, parts.back());
    entry_.arms.push_back(std::move(arm));
  }

  void add(Syntax* item) {
    const std::vector<Syntax*> parts = item->is_pair() ? item->items() : std::vector{item};
    const std::string word = store_.spelling(parts[0]->name());
    const SyntaxList operands = SyntaxList(parts).subspan(1);
    if (word == "row") {
      add_row(prim_info(entry_.prim.value()));
    } else if (word == "clean" || word == "stores") {
      entry_.is_clean = word == "clean";
      entry_.runs_code = false;
    } else if (word == "true" || word == "false") {
      (word == "true" ? entry_.if_true : entry_.if_false) = types_of(operands);
    } else if (word == "index" || word == "divisor") {
      (word == "index" ? entry_.index : entry_.divisor) = position(operands[0]);
    } else if (word == "bounds") {
      entry_.bounds = {position(operands[0]), position(operands[1])};
    } else if (word == "calls") {
      entry_.callback = {position(operands[0]), types_of(operands.subspan(1))};
    } else if (word == "special") {
      entry_.special = special_named(store_.spelling(operands[0]->name()));
    } else if (word == "predicate") {
      add_predicate(item);
    } else {
      add_arrow(item);
    }
  }

  Datums& datums_;
  TypeTable& table_;
  TypeMatch& match_;
  Entry entry_;
  SourceMap sources_;
  Diagnostics diagnostics_{sources_};
  SyntaxStore store_{datums_};
};

}  // namespace

EntryTexts read_entry_texts(std::string_view rest) {
  EntryTexts all;
  std::string_view module;
  while (!rest.empty()) {
    const std::string_view paragraph = take_paragraph(rest);
    if (paragraph.starts_with('[')) {
      module = paragraph.substr(1, paragraph.size() - 2);
    } else if (!paragraph.empty()) {
      const size_t colon = paragraph.find(" :");
      for (std::string_view names = paragraph.substr(0, colon); !names.empty();) {
        all[module].emplace(take_word(names), paragraph.substr(colon + 2));
      }
    }
  }
  return all;
}

const EntryTexts& entry_texts() {
  static const EntryTexts texts = read_entry_texts(kEntries);
  return texts;
}

std::optional<std::string_view> find_text(const EntryTexts& texts, std::string_view module,
                                          std::string_view name) {
  const auto section = texts.find(module);
  if (section == texts.end()) return std::nullopt;
  const auto text = section->second.find(name);
  return text == section->second.end() ? std::nullopt : std::optional(text->second);
}

Entry parse_entry(std::string_view text, std::optional<PrimId> prim, Datums& datums,
                  TypeMatch& match) {
  return EntryParser(datums, match, prim).parse(text);
}

}  // namespace jird::ir
