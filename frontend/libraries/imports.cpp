#include "frontend/libraries/imports.h"

#include <algorithm>

#include "frontend/libraries/module_names.h"
#include "frontend/libraries/name_sets.h"
#include "frontend/libraries/shapes.h"
#include "frontend/libraries/target.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kConflict{"import-conflict",
                                             "`{}` is imported twice, with different meanings"};

using ImportSets = std::vector<ImportSet>;

ImportSets resolve_set(Expander& x, Syntax* set, int phase);

Module& load_for_phase(Expander& x, Syntax* name, int phase) {
  const PhaseShift shift(x, phase - x.environment.module().phase);
  return load_named(x, name);
}

ImportSets whole_module(Expander& x, Syntax* name, int phase) {
  Module& module = load_for_phase(x, name, phase);
  return {{&module, phase, module.exports()}};
}

void append(ImportSets& sets, ImportSets more) {
  std::ranges::move(more, std::back_inserter(sets));
}

// The filters of R7RS refuse a name that is not there. Of Gerbil's, only `rename-in` does.
ImportSets filter(Expander& x, Syntax* set, std::string_view word, int phase) {
  const bool is_strict = !word.ends_with("-in");
  const std::string_view action = is_strict ? word : word.substr(0, word.size() - 3);
  const std::string usage = fmt::format("({} set name{})", word, action == "prefix" ? "" : " ...");
  const auto parts = x.parse_list(set, usage, 2);
  const SyntaxList operands = SyntaxList(parts).subspan(2);
  ImportSets sets = resolve_set(x, parts[1], phase);
  Exports all;
  for (const ImportSet& part : sets) all.insert(all.end(), part.names.begin(), part.names.end());
  x.spend(Work::Syntax, all.size());

  if (action == "prefix") {
    if (operands.size() != 1) x.reject_shape(set, usage);
  } else if (action == "rename") {
    require_each(x, all, renamed_ids(x, operands), parts[1]);
  } else if (is_strict) {
    require_each(x, all, operands, parts[1]);
  }
  for (ImportSet& part : sets) {
    if (action == "only") keep_only(x, part.names, operands);
    if (action == "except") leave_out(x, part.names, operands);
    if (action == "rename") rename_each(x, part.names, operands);
    if (action == "prefix") add_prefix(x, part.names, operands[0]);
  }
  return sets;
}

// (group-in :std/misc list (text hex)) names :std/misc/list and :std/misc/text/hex.
ImportSets resolve_group(Expander& x, const std::string& prefix, Syntax* member, int phase) {
  const Expander::Nesting nesting(x, member);
  Syntax* head = member->is_pair() ? member->car() : member;
  const bool is_number =
      head->kind() == Syntax::Kind::Atom && jird_is_fixnum(x.datums[head->atom()]);
  const std::string name =
      prefix + (is_number ? x.store.describe(head) : x.spelling(x.parse_identifier(head)));
  if (!member->is_pair()) {
    Syntax* id = x.store.atom(intern(x.datums.vm(), name), {member->span(), member->origin()});
    return whole_module(x, id, phase);
  }
  ImportSets sets;
  x.parse_list(member, "a group (folder module ...)");
  for (Syntax* inner : member->cdr()->items()) {
    append(sets, resolve_group(x, name + "/", inner, phase));
  }
  return sets;
}

// (spec: module (phase name exported-phase exported-name) ...). `runtime:` lists no names.
ImportSets resolve_listed(Expander& x, Syntax* set, int phase) {
  const auto parts = x.parse_list(set, "a module after the keyword", 2);
  Module& module = load_for_phase(x, parts[1], phase);
  ImportSet imported{&module, phase, {}};
  for (Syntax* entry : SyntaxList(parts).subspan(2)) {
    const auto fields = x.parse_list(entry, "(phase name exported-phase exported-name)", 4, 4);
    const int exported_phase = parse_phase(x, fields[2], 0);
    const Name* exported_name = plain_name(x, fields[3]);
    const auto found = std::ranges::find_if(module.exports(), [&](const Export& item) {
      return item.name == exported_name && item.phase == exported_phase;
    });
    if (found == module.exports().end()) x.reject_shape(fields[3], "an export of the module");
    imported.names.push_back(
        {plain_name(x, fields[1]), found->meaning, parse_phase(x, fields[0], 0)});
  }
  return {std::move(imported)};
}

ImportSets resolve_set(Expander& x, Syntax* set, int phase) {
  const Expander::Nesting nesting(x, set);
  const std::string word = head_word(x, set);
  if (set->is_identifier() && x.spelling(set).starts_with(':')) return whole_module(x, set, phase);
  if (!x.environment.module().is_gerbil) {
    x.parse_list(set, "a library name such as (scheme base)", 1);
  } else if (const auto group = parse_set_group(x, set, phase)) {
    ImportSets sets;
    for (Syntax* inner : group->sets) append(sets, resolve_set(x, inner, group->phase));
    return sets;
  } else if (word == "group-in") {
    x.parse_list(set, "(group-in folder module ...)", 2);
    return resolve_group(x, "", set->cdr(), phase);
  } else if (word == "only-in" || word == "except-in" || word == "rename-in" ||
             word == "prefix-in") {
    return filter(x, set, word, phase);
  } else if (word == "runtime:" || word == "spec:") {
    return resolve_listed(x, set, phase);
  } else if (word == "in:" || !set->is_pair()) {
    return whole_module(x, set, phase);
  } else if (expand_set_macro(x, set)) {
    return resolve_set(x, set, phase);
  }
  // A library may be called (only 1), but no part of a name is a list or a :module.
  Syntax* inner = set->length() > 1 ? set->cdr()->car() : set->car();
  const bool is_module = inner->is_identifier() && x.spelling(inner).starts_with(':');
  if (set->length() < 2 || (!inner->is_pair() && !is_module)) return whole_module(x, set, phase);
  if (word != "only" && word != "except" && word != "prefix" && word != "rename") {
    x.reject_shape(set->car(), x.environment.module().is_gerbil
                                   ? "only-in, except-in, prefix-in, rename-in or for-syntax"
                                   : "only, except, prefix or rename");
  }
  return filter(x, set, word, phase);
}

// What comes from the prelude yields to any other import, also where the prelude is imported.
bool yields(const Module& importer, const Name* name, const Meaning& meaning) {
  const auto gives_it = [&](const Module* module) {
    const Meaning* exported = module == nullptr ? nullptr : module->find_export(name);
    return exported != nullptr && *exported == meaning;
  };
  const auto core = std::ranges::find(importer.imported_modules(), "gerbil/core", &Module::id);
  return gives_it(importer.prelude) ||
         (core != importer.imported_modules().end() && gives_it(*core));
}

}  // namespace

void bind_imports(Expander& x, ImportSet imported, const Syntax* where) {
  Module& module = x.environment.module().at_phase(imported.phase);
  // A session goes on after an error, and must never run a faulty module.
  if (module.is_interactive && x.diagnostics.pending_error_count() != 0) throw FormRejected{};
  module.add_import(*imported.source);
  for (const auto& [name, meaning, phase] : imported.names) {
    Module& target = module.at_phase(module.phase + phase);
    const Binding* earlier = target.find(name);
    if (earlier != nullptr && !target.is_interactive) {
      if (!earlier->is_imported || earlier->meaning == meaning) continue;
      if (yields(target, name, meaning)) continue;
      if (!yields(target, name, earlier->meaning)) {
        x.report(kConflict, where, x.store.spelling(name))
            .label(earlier->span, "first imported here");
        continue;
      }
    }
    target.bind(name, {meaning, where->span(), true});
  }
  if (module.is_gerbil && !module.is_interactive) {
    declarations(x).imports.push_back(std::move(imported));
  }
}

bool import_into_module(Expander& x, Syntax* declaration) {
  // A macro that keeps on importing must still run out.
  if (declaration->origin() == nullptr) x.renew_budget(declaration);
  const Module& module = x.environment.module();
  std::vector<Syntax*> parts;
  bool succeeded = Expander::attempt(
      [&] { parts = x.parse_list(declaration, "(import library ...)", module.is_gerbil ? 1 : 2); });
  for (size_t i = 1; i < parts.size(); ++i) {
    succeeded &= Expander::attempt([&] {
      for (ImportSet& imported : resolve_set(x, parts[i], module.phase)) {
        bind_imports(x, std::move(imported), parts[i]);
      }
    });
  }
  return succeeded;
}

}  // namespace jird
