// Finds the one entry that a name or a file stands for.
#include "frontend/libraries/libraries.h"

#include <algorithm>
#include <utility>

#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/libraries/provenance.h"
#include "frontend/libraries/unbound.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr SourceError<std::string_view, std::string> kMissingLibrary{"missing-library",
                                                                     "there is no {} {}"};
constexpr SourceError<std::string> kReservedName{
    "reserved-library", "the name {} is reserved for jird's own libraries"};
constexpr SourceError<std::string> kDuplicateLibrary{"duplicate-library", "{} is defined twice"};
constexpr SourceError<std::string> kDamagedModule{
    "damaged-module", "{} is damaged, or was not compiled for this jird; build it again"};

}  // namespace

Libraries::Libraries(Expander& x, const SearchPath& search_path)
    : x_(x),
      files_(x, search_path.stdlib_dir),
      load_path_(x, files_, search_path),
      interfaces_(x, search_path),
      nowhere_(x.store.null({})) {
  x.hooks.resolve_unbound = resolve_unbound;
  x.state<Provenance>().stdlib_interface_dir = search_path.stdlib_interface_dir;
  CoreFormList forms = all_core_forms();
  add_built_in({"jird/core", "(jird core)"}, forms);
  for (const CoreFormList& more :
       {gerbil_forms(), class_forms(), procedural_macro_forms(), module_forms()}) {
    forms.insert(forms.begin(), more.begin(), more.end());
  }
  add_built_in({"jird/gerbil", ":jird/gerbil"}, forms);
}

// Of two forms with one name, the first counts.
void Libraries::add_built_in(const LibraryName& name, const CoreFormList& forms) {
  Entry& entry = entries_.emplace_back();
  declared_[name.id] = stdlib_by_id_[name.id] = &entry;
  entry.state = Entry::State::Loaded;
  Module& module = entry.module;
  module.id = name.id;
  module.name = name.shown;
  module.is_stdlib = true;
  const auto add = [&](std::string_view spelling, Meaning meaning) {
    const Name* exported = x_.store.name(spelling);
    if (module.find_export(exported) == nullptr) module.add_export({exported, meaning});
  };
  for (const CoreForm* form : forms) add(form->name, form);
  for (const Prim& prim : all_prims()) add(prim.name, prim.id);
  module.prelude = &module;
}

Syntax* Libraries::declare(Syntax* definition) {
  const LibraryName name = name_of_definition(x_, definition);
  Syntax* where = definition->cdr()->car();
  const bool is_stdlib = where->span() && !x_.sources.is_user_code(where->span());
  if (is_reserved_id(name.id) && !is_stdlib) x_.reject(kReservedName, where, name.shown);
  if (declared_.contains(name.id) && !x_.environment.module().is_interactive) {
    x_.reject(kDuplicateLibrary, where, name.shown);
  }
  Entry& entry = entries_.emplace_back();
  entry.module.id = name.id;
  entry.module.name = name.shown;
  entry.module.is_stdlib = is_stdlib;
  entry.definition = definition;
  declared_[name.id] = &entry;
  if (is_stdlib) stdlib_by_id_[name.id] = &entry;
  if (!where->span()) return where;

  // Beside the library (a b) in ROOT/a/b.sld, the others are under ROOT.
  fs::path root = fs::absolute(x_.sources.file_of(where->span()).path).replace_extension();
  if (root.lexically_normal().generic_string().ends_with("/" + name.id)) {
    root = root.lexically_normal();
    for (size_t parts = where->length(); parts > 0; --parts) root = root.parent_path();
    if (where->length() > 1) load_path_.add_last(root);
  }
  return where;
}

fs::path Libraries::importer() const {
  const Module* module = x_.environment.here().module;
  return module == nullptr ? fs::path() : module->path;
}

fs::path Libraries::find(std::string_view id, const fs::path& importer) {
  return canonical_or_same(load_path_.find(id, importer));
}

bool Libraries::exists(const std::string& id) {
  if (declared_.contains(id) || !interfaces_.embedded_path(id).empty()) return true;
  return !files_.inputs.lookups.emplace_back(Inputs::Lookup{id, find(id, importer())})
              .found.empty();
}

Libraries::Entry& Libraries::entry_for(const fs::path& path, const Syntax* where) {
  // Resolving links takes a system call for each part, and jird's own folder is resolved already.
  const bool is_resolved = files_.is_stdlib(path) && path == path.lexically_normal();
  const fs::path canonical = is_resolved ? path : canonical_or_same(path);
  Entry*& entry = by_path_[canonical];
  if (path.extension() == kCompiledExtension) {
    if (entry == nullptr) entry = &entry_for_compiled(path, where);
  } else if (entry == nullptr || (entry->installed && !entry->installed->matches_sources())) {
    entry = &entries_.emplace_back();
    entry->module.path = canonical;
    entry->shown_path = path;
  }
  return *entry;
}

// It is one module with its source, whichever is imported first.
Libraries::Entry& Libraries::entry_for_compiled(const fs::path& file, const Syntax* where) {
  std::shared_ptr<const CompiledModule> compiled = read_compiled_module(file);
  if (!compiled) {
    by_path_.erase(canonical_or_same(file));
    x_.reject(kDamagedModule, where != nullptr ? where : nowhere_, file.string());
  }
  Entry*& of_source = by_path_[compiled->path];
  if (of_source != nullptr && of_source->module.id == compiled->id) return *of_source;
  Entry& entry = entries_.emplace_back();
  if (of_source == nullptr) of_source = &entry;
  entry.module.path = compiled->path;
  entry.shown_path = compiled->sources.front().path;
  entry.installed = std::move(compiled);
  return entry;
}

fs::path Libraries::shown_path(const Module& module) const {
  const auto found = by_path_.find(module.path);
  return found == by_path_.end() ? module.path : found->second->shown_path;
}

Module& Libraries::load(const LibraryName& name, const Syntax* where) {
  const bool is_stdlib = is_reserved_id(name.id) || files_.is_stdlib(importer());
  const auto& known = is_stdlib ? stdlib_by_id_ : declared_;
  if (const auto found = known.find(name.id); found != known.end()) {
    return load(*found->second, &name, where);
  }
  const std::string spelling = ':' + name.id;
  if (Module* module = load_as_before(spelling, where)) return *module;
  fs::path path = interfaces_.embedded_path(name.id);
  if (path.empty()) path = load_path_.find(name.id, importer());
  if (path.empty()) reject_missing(name, where != nullptr ? where : nowhere_);
  Entry& entry = entry_for(path, where);
  if (is_stdlib) {
    stdlib_by_id_[name.id] = &entry;
  } else {
    const bool is_compiled = path.extension() == kCompiledExtension;
    files_.inputs.lookups.push_back(
        {name.id, is_compiled ? canonical_or_same(path) : entry.module.path});
    files_.inputs.named.push_back({spelling, &entry.module});
  }
  return load(entry, &name, where);
}

Module& Libraries::load_id(std::string_view id, const Syntax* where) {
  return load({std::string(id), fmt::format(":{}", id)}, where);
}

Module& Libraries::load_internal(std::string_view id, const Syntax* where) {
  auto found = stdlib_by_id_.find(id);
  if (found == stdlib_by_id_.end()) {
    fs::path path = interfaces_.embedded_path(id);
    if (path.empty()) path = find_source(load_path_.stdlib_dir() / id);
    if (path.empty()) {
      x_.reject(kMissingLibrary, where != nullptr ? where : nowhere_, "module",
                fmt::format(":{}", id));
    }
    found = stdlib_by_id_.emplace(id, &entry_for(path, where)).first;
  }
  return load(*found->second, nullptr, where);
}

Module& Libraries::load_file(const fs::path& path, const Syntax* where, const std::string& name) {
  Entry& entry = entry_for(path, where);
  entry.compiled_name = name;
  return load(entry, nullptr, where);
}

Module* Libraries::load_as_before(const std::string& spelling, const Syntax* where) {
  const CompiledModule* stored = files_.inputs.stored;
  if (stored == nullptr) return nullptr;
  const auto import =
      std::ranges::find(stored->imports, spelling, &CompiledModule::Import::spelling);
  if (import == stored->imports.end()) return nullptr;
  const fs::path file = find_import(x_, *stored, *import);
  if (file.empty()) reject_missing({import->name, ':' + import->name}, where ? where : nowhere_);
  Module& module = load_file(file, where, import->name);
  files_.inputs.named.push_back({spelling, &module});
  return &module;
}

Module& Libraries::load_main(const fs::path& path) {
  Entry& entry = entry_for(path, nullptr);
  entry.is_main = true;
  return load(entry, nullptr, nullptr);
}

void Libraries::forget(const Module& module) {
  const auto is_it = [&](const auto& item) { return &item.second->module == &module; };
  std::erase_if(by_path_, is_it);
  std::erase_if(stdlib_by_id_, is_it);
  std::erase_if(declared_, is_it);
  std::erase(loaded_, &module);
}

void Libraries::forget_faulty() {
  for (const Entry* entry : std::exchange(faulty_, {})) forget(entry->module);
}

std::vector<Module*> Libraries::modules_with_id(std::string_view id) {
  std::vector<Module*> found;
  for (Entry& entry : reversed(entries_)) {
    if (entry.module.id == id && entry.state != Entry::State::Failed)
      found.push_back(&entry.module);
  }
  return found;
}

void Libraries::reject_missing(const LibraryName& name, const Syntax* where) {
  const bool is_library = name.shown.starts_with('(');
  Diagnostic& error =
      x_.report(kMissingLibrary, where, is_library ? "library" : "module", name.shown);
  std::string folders;
  for (const fs::path& folder : load_path_.folders_for(name.id, importer())) {
    folders += (folders.empty() ? "" : ", ") + (folder.empty() ? "." : folder.string());
  }
  if (!is_reserved_id(name.id)) {
    error.note(fmt::format("looked for {}.{} in {}", name.id, is_library ? "sld" : "ss", folders));
  }
  throw FormRejected{};
}

}  // namespace jird
