#include "frontend/interface/describe.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "frontend/interface/file.h"

namespace jird::interface {
namespace {

// Each id once, in order.
std::map<std::string_view, std::string_view> lookups_of(const Interface& interface) {
  std::map<std::string_view, std::string_view> lookups;
  if (interface.module->is_stdlib) return lookups;
  for (const auto& [id, found] : interface.inputs.lookups) lookups.emplace(id, found.native());
  return lookups;
}

Manifest::Dependency describe(const Interface& dependency, const Interface& importer) {
  const Module& module = *dependency.module;
  Manifest::Dependency described{module.is_stdlib, dependency.id, module.stamp};
  if (importer.module->is_stdlib) described.sources = dependency.manifest.sources;
  if (module.is_stdlib) return described;
  described.path = module.path.native();
  described.shown_path = dependency.shown_path;
  described.is_compiled = dependency.compiled != nullptr && dependency.decoder != nullptr;
  for (const auto& [spelling, named] : importer.inputs.named) {
    if (named == &module && spelling.starts_with(':')) {
      described.looked_up_as = std::string_view(spelling).substr(1);
    }
  }
  return described;
}

}  // namespace

std::vector<Module*> modules_in_file(Module& file_module) {
  std::vector<Module*> all = file_module.phases();
  std::unordered_set<const Module*> seen(all.begin(), all.end());
  const auto add = [&](Module& module) {
    if (&file_module_of(module) != &file_module) return;
    for (Module* phase : module.phases()) {
      if (seen.insert(phase).second) all.push_back(phase);
    }
  };
  for (size_t i = 0; i < all.size(); ++i) {
    const Module& module = *all[i];
    for (Module* imported : module.imported_modules()) add(*imported);
    for (const Name* name : module.bound_names()) {
      if (const auto* nested = std::get_if<Module*>(&module.find(name)->meaning)) add(**nested);
    }
  }
  return all;
}

std::vector<Module*> imported_files(Module& file_module) {
  std::vector<Module*> files;
  std::unordered_set<const Module*> seen{&file_module};
  const auto add = [&](Module& module) {
    Module& file = file_module_of(module);
    if (seen.insert(&file).second) files.push_back(&file);
  };
  for (const Module* module : modules_in_file(file_module)) {
    if (module->prelude != nullptr) add(*module->prelude);
    for (Module* imported : module->imported_modules()) add(*imported);
  }
  return files;
}

bool has_compile_time_code(Module& file_module) {
  return std::ranges::any_of(modules_in_file(file_module), [](const Module* module) {
    return module->phase > 0 &&
           (module->step_count() != 0 ||
            !std::ranges::all_of(module->imported_modules(), &Module::is_stdlib));
  });
}

uint64_t compute_stamp(const Interface& interface) {
  ByteWriter facts;
  facts.text(interface.id);
  facts.fixed(interface.setting);
  for (const SourceFile* file : interface.inputs.files) facts.fixed(hash_bytes(file->text));
  for (const auto& [id, found] : lookups_of(interface)) {
    if (found.empty()) facts.text(id);
  }
  std::set<uint64_t> stamps;
  for (const Interface* dependency : interface.dependencies)
    stamps.insert(dependency->module->stamp);
  for (const uint64_t stamp : stamps) facts.fixed(stamp);
  return std::max<uint64_t>(hash_bytes(facts.bytes), 1);
}

void write_manifest(const Interface& interface, const std::filesystem::path& stdlib_dir,
                    ByteWriter& out) {
  const Module& module = *interface.module;
  const std::string sources = describe_sources(
      interface.inputs.files, module.is_stdlib ? stdlib_dir : "", interface.started);
  Manifest manifest{interface.id, interface.setting, module.stamp, sources};
  manifest.depends_on_platform = interface.depends_on_platform;
  if (!module.is_gerbil) manifest.library_id = module.id;
  for (const auto& [id, found] : lookups_of(interface)) manifest.lookups.push_back({id, found});
  manifest.import_count = interface.import_count;
  std::unordered_set<std::string_view> listed;
  for (const Interface* dependency : interface.dependencies) {
    manifest.dependencies.push_back(describe(*dependency, interface));
    listed.insert(dependency->id);
  }
  for (const Interface* dependency : interface.dependencies) {
    for (const Manifest::Dependency& indirect : dependency->manifest.dependencies) {
      if (module.is_stdlib && listed.insert(indirect.id).second) {
        manifest.dependencies.push_back(indirect);
      }
    }
  }
  manifest.write(out);
}

}  // namespace jird::interface
