#include "frontend/libraries/exports.h"

#include <map>
#include <set>

#include "frontend/classes/class_names.h"
#include "frontend/expand/suggestions.h"
#include "frontend/libraries/module_names.h"
#include "frontend/libraries/name_sets.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kUndefinedExport{"undefined-export",
                                                    "`{}` is exported, but is not defined"};

constexpr std::string_view kExpected =
    "a name, #t, or a set with import:, rename:, struct-out, except-out, prefix-out or rename-out";

void append(Exports& names, const Exports& more) {
  names.insert(names.end(), more.begin(), more.end());
}

class ExportSets {
 public:
  ExportSets(Expander& x, const Declarations& declared)
      : x_(x), module_(x.environment.module()), declared_(declared) {}

  void add_all() {
    for (const auto& [set, phase] : declared_.exports) {
      x_.renew_budget(set);
      Expander::attempt([this, set = set, phase = phase] { add(set, phase); });
    }
    for (const Export& item : exports_) module_.add_export(item);
  }

 private:
  // A later export replaces an earlier one that only passes on another module's name.
  void add(Syntax* set, int phase) {
    for (const Export& item : resolve(set, phase)) {
      const auto [position, is_new] =
          positions_.try_emplace({item.name->id, item.phase}, exports_.size());
      if (is_new) exports_.push_back(item);
      Export& earlier = exports_[position->second];
      if (earlier.meaning == item.meaning) continue;
      if (passed_on_.contains({item.name->id, item.phase})) {
        if (!is_own(earlier)) earlier = item;
      } else {
        x_.report(kDuplicateExport, set, x_.store.spelling(item.name));
      }
    }
  }

  bool is_own(const Export& item) {
    const Binding* binding = module_.at_phase(item.phase).find(item.name);
    return binding != nullptr && !binding->is_imported && binding->meaning == item.meaning;
  }

  Exports resolve(Syntax* set, int phase) {
    const Expander::Nesting nesting(x_, set);
    if (set->is_identifier()) {
      return {{plain_name(x_, set), exported_meaning(x_, set, phase), phase}};
    }
    if (is_atom(x_, set, JIRD_TRUE)) return own_definitions(phase);
    Exports names;
    if (const auto group = parse_set_group(x_, set, phase)) {
      for (Syntax* inner : group->sets) append(names, resolve(inner, group->phase));
      return names;
    }
    const std::string word = head_word(x_, set);
    const auto parts = x_.parse_list(set, kExpected, 1);
    if (word == "import:") {
      for (Syntax* name : SyntaxList(parts).subspan(1)) append(names, imported_from(name, phase));
      return names;
    }
    if (word == "rename:" || word == "rename") {
      x_.parse_list(set, "(rename: internal external)", 3, 3);
      const Meaning meaning = exported_meaning(x_, x_.parse_identifier(parts[1]), phase);
      return {{plain_name(x_, parts[2]), meaning, phase}};
    }
    if (word == "spec:") {
      x_.parse_list(set, "(spec: phase internal external)", 4, 4);
      phase = parse_phase(x_, parts[1], 0);
      const Meaning meaning = exported_meaning(x_, x_.parse_identifier(parts[2]), phase);
      return {{plain_name(x_, parts[3]), meaning, phase}};
    }
    if (word == "struct-out" || word == "interface-out") {
      return names_of_types(SyntaxList(parts).subspan(1), word == "interface-out", phase);
    }
    if (word == "except-out" || word == "prefix-out" || word == "rename-out" ||
        (word == "%public-out" && module_.is_stdlib)) {
      return filter(set, word, phase);
    }
    if (!expand_set_macro(x_, set)) x_.reject_shape(set, kExpected);
    return resolve(set, phase);
  }

  Exports filter(Syntax* set, std::string_view word, int phase) {
    const auto parts = x_.parse_list(set, fmt::format("({} set ...)", word), 2);
    const SyntaxList operands = SyntaxList(parts).subspan(2);
    Exports names = resolve(parts[1], phase);
    x_.spend(Work::Syntax, names.size());
    if (word == "except-out") {
      leave_out(x_, names, operands);
    } else if (word == "rename-out") {
      require_each(x_, names, renamed_ids(x_, operands), parts[1]);
      rename_each(x_, names, operands);
    } else if (word == "prefix-out") {
      if (operands.size() != 1) x_.reject_shape(set, "(prefix-out set name)");
      add_prefix(x_, names, operands[0]);
    } else {
      std::erase_if(names, [&](const Export& item) {
        const std::string name = x_.store.spelling(item.name);
        return name.starts_with('%') && !name.starts_with("%%") && !name.starts_with("%#");
      });
    }
    return names;
  }

  Exports names_of_types(SyntaxList ids, bool are_interfaces, int phase) {
    const auto exports_of = are_interfaces ? interface_exports : class_exports;
    bool has_unchecked = are_interfaces;
    if (ids.size() >= 2 && keyword_name(x_, ids[0]) == "unchecked") {
      has_unchecked = !is_atom(x_, ids[1], JIRD_FALSE);
      ids = ids.subspan(2);
    }
    Exports names;
    x_.environment.enter(&module_.at_phase(phase));
    for (Syntax* id : ids) {
      Expander::attempt([&] { append(names, exports_of(x_, id, has_unchecked)); });
    }
    x_.environment.enter(&module_);
    for (Export& item : names) item.phase = phase;
    return names;
  }

  // What a macro defined for itself stays private.
  Exports own_definitions(int phase) {
    Exports names;
    Module& module = module_.at_phase(phase);
    for (const Name* name : module.bound_names()) {
      if (module.find(name)->is_imported || name->mark != nullptr) continue;
      // This sees through an alias, which may be of nothing.
      const Meaning meaning = x_.environment.resolve(name, {&module, 0}).meaning;
      if (!std::holds_alternative<Unbound>(meaning)) names.push_back({name, meaning, phase});
    }
    return names;
  }

  // The names that were imported from a module. Without an import, all that it exports.
  Exports imported_from(Syntax* name, int phase) {
    Module& source = load_named(x_, name);
    Exports names;
    bool is_imported = false;
    for (const ImportSet& set : declared_.imports) {
      if (set.source != &source || set.phase != phase) continue;
      is_imported = true;
      append(names, set.names);
    }
    if (!is_imported) {
      module_.at_phase(phase).add_import(source);
      names = source.exports();
    }
    for (Export& item : names) {
      item.phase += phase;
      if (is_imported) {
        item.meaning =
            x_.environment.resolve(item.name, {&module_.at_phase(item.phase), 0}).meaning;
      }
      passed_on_.insert({item.name->id, item.phase});
    }
    return names;
  }

  using Key = std::pair<uint32_t, int>;  // a name and a phase

  Expander& x_;
  Module& module_;
  const Declarations& declared_;
  Exports exports_;
  std::map<Key, size_t> positions_;
  std::set<Key> passed_on_;
};

}  // namespace

void add_gerbil_exports(Expander& x, const Declarations& declared) {
  ExportSets(x, declared).add_all();
}

Meaning exported_meaning(Expander& x, Syntax* id, int phase) {
  Module* outer = x.environment.enter(&x.environment.module().at_phase(phase));
  Meaning meaning = x.environment.resolve(id->name()).meaning;
  if (std::holds_alternative<Unbound>(meaning)) {
    Diagnostic& error = x.report(kUndefinedExport, id, x.spelling(id));
    suggest_near_name(x, id, x.environment.visible_names(), error);
    meaning = Broken{};
  }
  x.environment.enter(outer);
  return meaning;
}

}  // namespace jird
