// Fills a module that has been found: from an interface, or else by expanding its source.
#include <algorithm>
#include <utility>

#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/define_library.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/file_kinds.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/target.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr SourceError<std::string, std::string> kNotInFile{"library-not-in-file",
                                                           "{} does not define the library {}"};
constexpr SourceError<std::string_view, std::string> kImportCycle{"import-cycle",
                                                                  "these {} import each other: {}"};

}  // namespace

// The program and its macros share a module, unless that comes out differently for each.
Libraries::Entry& Libraries::for_current_platform(Entry& entry) {
  if (entry.state != Entry::State::Loaded || entry.is_for_target == is_for_target(x_) ||
      !interfaces_.depends_on_platform(entry.module)) {
    return entry;
  }
  if (entry.twin == nullptr) {
    Entry& twin = *(entry.twin = &entries_.emplace_back());
    twin.module.id = entry.module.id;
    twin.module.name = entry.module.name;
    twin.module.path = entry.module.path;
    twin.shown_path = entry.shown_path;
    twin.definition = entry.definition;
    twin.installed = entry.installed;
  }
  return *entry.twin;
}

Module& Libraries::load(Entry& wanted, const LibraryName* name, const Syntax* where) {
  Entry& entry = for_current_platform(wanted);
  if (where == nullptr) where = nowhere_;
  if (entry.state == Entry::State::Loading) reject_cycle(entry, where);
  if (entry.state == Entry::State::Declared) {
    entry.state = Entry::State::Loading;
    entry.is_for_target = is_for_target(x_);
    const PhaseShift shift(x_, current_phase(x_));
    loading_.push_back({&entry, where});
    const size_t errors_before = x_.diagnostics.error_count();
    const Expander::SavedBudget budget(x_);
    Environment outer = std::exchange(x_.environment, {});
    Inputs outer_inputs = std::exchange(files_.inputs, {});
    const auto leave = [&](Entry::State state) {
      x_.environment = std::move(outer);
      files_.inputs = std::move(outer_inputs);
      loading_.pop_back();
      entry.state = state;
      entry.has_errors |=
          state == Entry::State::Failed || x_.diagnostics.error_count() > errors_before;
      if (entry.has_errors) faulty_.push_back(&entry);
    };
    x_.environment.enter(&entry.module);
    try {
      fill(entry, name, where);
    } catch (...) {
      leave(Entry::State::Failed);
      throw;
    }
    leave(Entry::State::Loaded);
    loaded_.push_back(&entry.module);
  }
  if (entry.has_errors && !loading_.empty()) loading_.back().entry->has_errors = true;
  if (entry.state == Entry::State::Failed) throw FormRejected{};
  return entry.module;
}

void Libraries::fill(Entry& entry, const LibraryName* name, const Syntax* where) {
  x_.store.keep_scratch();
  if (entry.definition != nullptr) {
    expand_library(x_, entry.definition);
    return;
  }
  Module& module = entry.module;
  x_.renew_budget(where);
  if (interfaces_.restore_embedded(module)) return;
  files_.inputs.stored = entry.installed.get();
  load_path_.assume_package(module.path, entry.installed.get());
  module.id = load_path_.id_of(module.path);
  module.name = ":" + module.id;
  module.is_stdlib = files_.is_stdlib(module.path);
  Interfaces::Request request{entry.shown_path, name != nullptr ? name->id : "", entry.installed,
                              entry.installed != nullptr};
  if (!module.is_stdlib) {
    if (!entry.installed) {
      request.compiled = find_compiled(x_, module.path, name ? name->id : entry.compiled_name);
    }
    choose_c_options(x_, module.path, request.compiled.get());
  }
  if (entry.is_main) {
    expand_file(entry, name, where);
    return;
  }
  // A warning is given again each time, except for a module that is compiled.
  const bool is_built = x_.state<CompiledModules>().build.has_value();
  const auto reports = [&] {
    return x_.diagnostics.error_count() + (is_built ? 0 : x_.diagnostics.warning_count());
  };
  const size_t reports_before = reports();
  if (interfaces_.restore(module, request, where)) return;
  expand_file(entry, name, where);
  if (reports() == reports_before && !entry.has_errors) interfaces_.save(module, files_.inputs);
}

void Libraries::expand_file(Entry& entry, const LibraryName* name, const Syntax* where) {
  Module& module = entry.module;
  const fs::path& path = entry.shown_path;
  if (is_r7rs_source(path)) {
    Syntax* other = nullptr;
    for (Syntax* form : files_.read(path, Dialect::R7rs, where->span()).forms) {
      if (!x_.store.starts_with(form, "define-library")) continue;
      const LibraryName defined = name_of_definition(x_, form);
      other = form->cdr()->car();
      if (name != nullptr && defined.id != name->id) continue;
      module.id = module.name_space = defined.id;
      module.name = defined.shown;
      expand_library(x_, form);
      return;
    }
    if (name != nullptr && (other != nullptr || !name->shown.starts_with(':'))) {
      Diagnostic& error = x_.report(kNotInFile, where, path.string(), name->shown);
      if (other != nullptr) error.label(other->span(), "it defines this one");
      throw FormRejected{};
    }
  }
  const std::vector<Syntax*> forms = files_.read(path, Dialect::Gerbil, where->span()).forms;
  if (module.is_stdlib && !forms.empty()) require_availability(x_, forms.front(), where);
  expand_gerbil_file(x_, forms);
}

void Libraries::reject_cycle(const Entry& entry, const Syntax* where) {
  std::vector<Import> imports = loading_;
  imports.push_back({std::ranges::find(loading_, &entry, &Import::entry)->entry, where});
  std::string chain;
  for (auto step = std::ranges::find(imports, &entry, &Import::entry); step != imports.end();
       ++step) {
    chain += (chain.empty() ? "" : " -> ") + step->entry->module.name;
  }
  // The main module is imported from nowhere.
  const size_t first = imports[0].name->span() ? 0 : 1;
  Diagnostic& error = x_.report(kImportCycle, imports[first].name,
                                entry.module.is_gerbil ? "modules" : "libraries", chain);
  for (size_t i = first + 1; i < imports.size(); ++i) {
    error.label(imports[i].name->span(),
                fmt::format("{} imports {}", imports[i - 1].entry->module.name,
                            imports[i].entry->module.name));
  }
  throw FormRejected{};
}

}  // namespace jird
