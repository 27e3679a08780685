#include "frontend/interface/reuse.h"

#include <algorithm>
#include <span>

#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/target.h"

namespace jird::interface {

namespace fs = std::filesystem;

// A file may define several R7RS libraries.
bool Reuse::fits(const Interface& stored) {
  const std::string_view defined = stored.manifest.library_id;
  return stored.manifest.setting == wanted_.setting &&
         !(stored.manifest.depends_on_platform && is_cross_compiling(x_)) &&
         (wanted_.requested_id.empty() || defined.empty() || defined == wanted_.requested_id);
}

// Does what expanding it would, so that messages are the same: reads the module's file, imports
// the user's modules, and reads what it includes.
std::unique_ptr<Interface> Reuse::take_saved(const Module& module) {
  auto [stored, sources] = module.is_stdlib
                               ? collection_.store.take_stdlib(module.id)
                               : collection_.store.take_user(module.path, wanted_.shown_path);
  if (!stored || !fits(*stored)) return nullptr;
  if (module.is_stdlib) return std::move(stored);
  const auto is_declared = [&](auto& lookup) { return x_.libraries.is_declared(lookup.id); };
  if (std::ranges::any_of(stored->manifest.lookups, is_declared)) return nullptr;
  add_source(*stored, sources.front().path, std::move(sources.front().text));
  if (!load_dependencies(*stored)) return nullptr;
  for (SourceText& source : std::span(sources).subspan(1)) {
    add_source(*stored, source.path, std::move(source.text));
  }
  return std::move(stored);
}

// Its native code runs once, so a module that is loaded again comes from its source.
std::unique_ptr<Interface> Reuse::take_compiled() {
  const CompiledModule& compiled = *wanted_.compiled;
  const std::optional<ModuleBuild>& build = x_.state<CompiledModules>().build;
  if (build && build->is_forced && build->listed.contains(compiled.path)) return nullptr;
  std::unique_ptr<Interface> stored = parse_interface(compiled.interface);
  if (!stored || !fits(*stored)) return nullptr;
  const Manifest& manifest = stored->manifest;
  const auto is_as_before = [&](const Manifest::Lookup& lookup) {
    const fs::path found = x_.libraries.find(lookup.id, compiled.path);
    return !x_.libraries.is_declared(lookup.id) &&
           (found.empty() == lookup.found.empty() || found.extension() == kCompiledExtension);
  };
  const auto may_be_current = [&](const Manifest::Dependency& each) {
    return !each.is_stdlib || collection_.store.is_current(each);
  };
  stored->compiled = wanted_.compiled;
  stored->is_installed = wanted_.is_installed;
  if (collection_.find_version(compiled.path, manifest.stamp) != nullptr ||
      !std::ranges::all_of(manifest.dependencies, may_be_current) ||
      !(wanted_.is_installed ||
        (compiled.matches_sources() && std::ranges::all_of(manifest.lookups, is_as_before))) ||
      !load_dependencies(*stored)) {
    return nullptr;
  }
  for (const auto& [path, text] : compiled.sources) {
    add_source(*stored, build ? path : seen_from_here(path).string(), text);
  }
  return stored;
}

void Reuse::add_source(Interface& stored, const std::string& path, std::string text) {
  stored.files.push_back(&x_.sources.add(path, std::move(text), false));
}

// Whether those of the user's are the ones that it was made with.
bool Reuse::load_dependencies(Interface& stored) {
  for (size_t i = 0; i < stored.dependencies.size(); ++i) {
    const Manifest::Dependency& wanted = stored.manifest.dependencies[i];
    if (wanted.is_stdlib) continue;
    const bool is_only_mentioned = i >= stored.manifest.import_count;
    Module* module =
        is_only_mentioned ? collection_.find_version(wanted.path, wanted.stamp) : nullptr;
    if (module == nullptr) module = load_dependency(stored, wanted);
    if (module == nullptr || module->stamp != wanted.stamp) return false;
    stored.dependencies[i] = &collection_.interface_of(*module);
    if (stored.dependencies[i]->is_volatile && !stored.compiled) return false;
  }
  return true;
}

// Null if it has gone.
Module* Reuse::load_dependency(const Interface& importer, const Manifest::Dependency& wanted) {
  if (importer.is_installed) {
    const auto& imports = importer.compiled->imports;
    const auto import = std::ranges::find(imports, wanted.path, &CompiledModule::Import::path);
    const fs::path file =
        import == imports.end() ? "" : find_import(x_, *importer.compiled, *import);
    return file.empty() ? nullptr : &x_.libraries.load_file(file, where_, import->name);
  }
  if (!wanted.looked_up_as.empty()) return &x_.libraries.load_id(wanted.looked_up_as, where_);
  std::error_code ignored;
  const bool exists = fs::is_regular_file(wanted.shown_path, ignored);
  return exists ? &x_.libraries.load_file(wanted.shown_path, where_) : nullptr;
}

}  // namespace jird::interface
