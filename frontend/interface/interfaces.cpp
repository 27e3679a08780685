#include "frontend/interface/interfaces.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <stdexcept>
#include <unordered_set>

#include "frontend/interface/decoder.h"
#include "frontend/interface/describe.h"
#include "frontend/interface/encoder.h"
#include "frontend/interface/file.h"
#include "frontend/interface/store.h"
#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/target.h"

namespace jird {

namespace fs = std::filesystem;
using namespace interface;

class Interfaces::State {
 public:
  State(Expander& x, const SearchPath& search_path)
      : x_(x),
        store_(x, search_path),
        catalog_{x, [this](Interface& owner, size_t index) -> Interface& {
                   return dependency(owner, index);
                 }} {}

  bool restore_embedded(Module& module) {
    const auto found = embedded_bytes.find(module.path);
    if (found == embedded_bytes.end()) return false;
    std::unique_ptr<Interface> interface = parse_interface(std::string(found->second));
    if (!interface) throw std::runtime_error("the interfaces in this executable are damaged");
    install(module, std::move(interface));
    return true;
  }

  bool restore(Module& module, const Request& request, const Syntax* where) {
    auto fresh = std::make_unique<Interface>();
    fresh->id = module.id;
    fresh->shown_path = request.shown_path;
    fresh->requested_id = request.id;
    fresh->setting = setting_of(module);
    fresh->compiled = request.compiled;
    fresh->is_installed = fresh->is_volatile = request.is_installed;
    const bool is_built = is_being_built(module);
    // A compiled module holds no times, so that the same source gives the same bytes.
    fresh->started = is_built ? fs::file_time_type() : fs::file_time_type::clock::now();

    std::unique_ptr<Interface> stored = request.compiled ? take_compiled(*fresh, where) : nullptr;
    if (!stored && !is_built && !request.is_installed) stored = take_saved(module, *fresh, where);
    if (!stored) {
      expanding_[&module] = std::move(fresh);
      return false;
    }
    stored->shown_path = request.shown_path;
    stored->requested_id = request.id;
    if (stored->compiled) native_files.push_back({&module, stored->compiled->native_file()});
    install(module, std::move(stored));
    return true;
  }

  void save(Module& module, const Inputs& inputs) {
    std::unique_ptr<Interface> fresh = std::move(expanding_.extract(&module).mapped());
    fresh->inputs = inputs;
    std::erase(fresh->inputs.files, package_file(module));
    fresh->files = fresh->inputs.files;
    fresh->is_volatile = !module.is_stdlib && (fresh->is_volatile || has_compile_time_code(module));
    Interface& interface = add_expanded(module, std::move(fresh));
    const bool is_built = is_being_built(module);
    if (!is_built && (interface.is_volatile || !store_.has_folder_for(module))) return;
    try {
      encode(interface);
    } catch (const Unsaveable&) {
      interface.is_volatile = true;
    }
    if (!is_built && !interface.is_volatile) store_.write(interface);
  }

  CompiledModule compile(Module& module, const ModuleNamer& name_of) {
    Interface& interface = interface_of(module);
    if (interface.decoder) return *interface.compiled;
    encode(interface);
    CompiledModule compiled = describe_compiled(interface, name_of);
    if (const SourceFile* package = package_file(module)) {
      compiled.package = {package->path, package->text};
    }
    compiled.c_options = c_options_of(module);
    return compiled;
  }

  [[nodiscard]] Request request_for(const Module& module) const {
    const Interface& interface = *interfaces_.at(&module);
    return {interface.shown_path, interface.requested_id, interface.compiled,
            interface.is_installed};
  }

  void note_outside_influence() {
    for (const auto& [module, interface] : expanding_) interface->is_volatile = true;
  }

  std::vector<EmbeddedInterface> bundle(const std::vector<Module*>& modules) {
    std::vector<Interface*> all;
    std::unordered_set<const Interface*> seen;
    const auto add = [&](Interface& interface) {
      if (!interface.is_built_in() && seen.insert(&interface).second) all.push_back(&interface);
    };
    for (Module* module : modules) add(interface_of(file_module_of(*module)));
    std::vector<EmbeddedInterface> bundled;
    for (size_t i = 0; i < all.size(); ++i) {
      Interface& interface = *all[i];
      encode(interface);
      for (size_t j = 0; j < interface.dependencies.size(); ++j) add(dependency(interface, j));
      const Module& module = *interface.module;
      const std::string path = embedded_name(module.path.native(), module.id);
      bundled.push_back({module.id, path, interface.bytes});
      if (!interface.requested_id.empty() && interface.requested_id != module.id) {
        bundled.push_back({interface.requested_id, path, {}});
      }
    }
    return bundled;
  }

  // A stamp does not tell what the user's macros have done. Which of the library's modules are
  // open, and the order of all, depend on what was restored; but importers hold their stamps.
  std::optional<uint64_t> fingerprint(const std::vector<Module*>& modules) try {
    std::set<std::string> facts;
    for (Module* module : modules) {
      if (module->is_stdlib && module != modules.back()) continue;
      Interface& interface = interface_of(file_module_of(*module));
      encode(interface);
      facts.insert(std::to_string(hash_bytes(interface.bytes)));
      for (size_t i = 0; interface.is_installed && i < interface.compiled->c_objects.size(); ++i) {
        const auto [path, hash] = hashed_input(interface.compiled->object_file(i));
        facts.insert(path + hash);
      }
    }
    ByteWriter all;
    for (const std::string& fact : facts) all.text(fact);
    return hash_bytes(all.bytes);
  } catch (const Unsaveable&) {
    return std::nullopt;
  }

  [[nodiscard]] bool is_restored(const Module& module) const {
    const auto found = interfaces_.find(&module);
    return found != interfaces_.end() && found->second->decoder != nullptr;
  }

  bool depends_on_platform(Module& module) { return interface_of(module).depends_on_platform; }

  std::map<std::string, std::string, std::less<>> embedded_paths;  // by id
  std::map<std::string, std::string_view> embedded_bytes;          // by path
  std::vector<NativeFile> native_files;

 private:
  // A library inside a program's file has no path.
  static std::string embedded_name(std::string_view path, std::string_view id) {
    return path.empty() ? fmt::format("({})", id) : std::string(path);
  }

  // A file may define several R7RS libraries.
  bool fits(const Interface& stored, const Interface& wanted) {
    const std::string_view defined = stored.manifest.library_id;
    return stored.manifest.setting == wanted.setting &&
           !(stored.manifest.depends_on_platform && is_cross_compiling(x_)) &&
           (wanted.requested_id.empty() || defined.empty() || defined == wanted.requested_id);
  }

  bool is_being_built(const Module& module) {
    return !module.is_stdlib && x_.state<CompiledModules>().build;
  }

  COptions c_options_of(const Module& module) {
    const auto& all = x_.state<CompiledModules>().c_options;
    const auto found = all.find(module.path);
    return found == all.end() ? COptions() : found->second;
  }

  const SourceFile* package_file(const Module& module) {
    const Package* package = x_.libraries.load_path().package_of(module.path);
    return package == nullptr ? nullptr : package->file;
  }

  uint64_t setting_of(const Module& module) {
    const SourceFile* package = package_file(module);
    const auto [compiler, linker] = c_options_of(module);
    return hash_bytes(fmt::format("{}\n{}\n{}\n{}\n{}", module.id,
                                  package != nullptr ? package->text : "", compiler, linker,
                                  module.is_stdlib ? "" : added_features()));
  }

  // Does what expanding it would, so that messages are the same: reads the module's file, imports
  // the user's modules, and reads what it includes.
  std::unique_ptr<Interface> take_saved(const Module& module, const Interface& wanted,
                                        const Syntax* where) {
    auto [stored, sources] = module.is_stdlib ? store_.take_stdlib(module.id)
                                              : store_.take_user(module.path, wanted.shown_path);
    if (!stored || !fits(*stored, wanted)) return nullptr;
    if (module.is_stdlib) return std::move(stored);
    const auto is_declared = [&](auto& lookup) { return x_.libraries.is_declared(lookup.id); };
    if (std::ranges::any_of(stored->manifest.lookups, is_declared)) return nullptr;
    add_source(*stored, sources.front().path, std::move(sources.front().text));
    if (!load_dependencies(*stored, where)) return nullptr;
    for (SourceText& source : std::span(sources).subspan(1)) {
      add_source(*stored, source.path, std::move(source.text));
    }
    return std::move(stored);
  }

  // Its native code runs once, so a module that is loaded again comes from its source.
  std::unique_ptr<Interface> take_compiled(const Interface& wanted, const Syntax* where) {
    const CompiledModule& compiled = *wanted.compiled;
    const std::optional<ModuleBuild>& build = x_.state<CompiledModules>().build;
    if (build && build->is_forced && build->listed.contains(compiled.path)) return nullptr;
    std::unique_ptr<Interface> stored = parse_interface(compiled.interface);
    if (!stored || !fits(*stored, wanted)) return nullptr;
    const Manifest& manifest = stored->manifest;
    const auto is_as_before = [&](const Manifest::Lookup& lookup) {
      const fs::path found = x_.libraries.find(lookup.id, compiled.path);
      return !x_.libraries.is_declared(lookup.id) &&
             (found.empty() == lookup.found.empty() || found.extension() == kCompiledExtension);
    };
    const auto may_be_current = [&](const Manifest::Dependency& each) {
      return !each.is_stdlib || store_.is_current(each);
    };
    stored->compiled = wanted.compiled;
    stored->is_installed = wanted.is_installed;
    if (by_version_.contains({compiled.path, manifest.stamp}) ||
        !std::ranges::all_of(manifest.dependencies, may_be_current) ||
        !(wanted.is_installed ||
          (compiled.matches_sources() && std::ranges::all_of(manifest.lookups, is_as_before))) ||
        !load_dependencies(*stored, where)) {
      return nullptr;
    }
    for (const auto& [path, text] : compiled.sources) add_source(*stored, path, text);
    return stored;
  }

  void add_source(Interface& stored, const std::string& path, std::string text) {
    stored.files.push_back(&x_.sources.add(path, std::move(text), false));
  }

  // Whether those of the user's are the ones that it was made with.
  bool load_dependencies(Interface& stored, const Syntax* where) {
    for (size_t i = 0; i < stored.dependencies.size(); ++i) {
      const Manifest::Dependency& wanted = stored.manifest.dependencies[i];
      if (wanted.is_stdlib) continue;
      const auto known = by_version_.find({std::string(wanted.path), wanted.stamp});
      const bool is_only_mentioned = i >= stored.manifest.import_count;
      Module* module = is_only_mentioned && known != by_version_.end()
                           ? known->second
                           : load_dependency(stored, wanted, where);
      if (module == nullptr || module->stamp != wanted.stamp) return false;
      stored.dependencies[i] = &interface_of(*module);
      if (stored.dependencies[i]->is_volatile && !stored.compiled) return false;
    }
    return true;
  }

  // Null if it has gone.
  Module* load_dependency(const Interface& importer, const Manifest::Dependency& wanted,
                          const Syntax* where) {
    if (importer.is_installed) {
      const auto& imports = importer.compiled->imports;
      const auto import = std::ranges::find(imports, wanted.path, &CompiledModule::Import::path);
      const fs::path file =
          import == imports.end() ? "" : find_import(x_, *importer.compiled, *import);
      return file.empty() ? nullptr : &x_.libraries.load_file(file, where, import->name);
    }
    if (!wanted.looked_up_as.empty()) return &x_.libraries.load_id(wanted.looked_up_as, where);
    std::error_code ignored;
    const bool exists = fs::is_regular_file(wanted.shown_path, ignored);
    return exists ? &x_.libraries.load_file(wanted.shown_path, where) : nullptr;
  }

  void install(Module& module, std::unique_ptr<Interface> given) {
    Interface& interface = *(interfaces_[&module] = std::move(given));
    interface.module = &module;
    interface.id = interface.manifest.id;
    module.stamp = interface.manifest.stamp;
    interface.depends_on_platform = interface.manifest.depends_on_platform;
    interface.decoder = std::make_unique<Decoder>(catalog_, interface);
    interface.decoder->restore_module();
    if (!module.is_stdlib) by_version_[{module.path, module.stamp}] = &module;
    store_.trust(interface);
  }

  Interface& add_expanded(Module& module, std::unique_ptr<Interface> given) {
    Interface& interface = *(interfaces_[&module] = std::move(given));
    interface.module = &module;
    if (module.prelude == &module) {
      interface.modules = {&module};
      catalog_.positions.emplace(&module, Position{&interface, 0});
      return interface;
    }
    interface.depends_on_platform = has_consulted_platform(x_, module);
    for (Module* imported : imported_files(module)) {
      const Interface& dependency = *interface.dependencies.emplace_back(&interface_of(*imported));
      interface.is_volatile |= dependency.is_volatile;
      interface.depends_on_platform |= dependency.depends_on_platform;
    }
    // Files hold only what was expanded for this machine.
    if (interface.depends_on_platform && is_cross_compiling(x_)) {
      interface.is_volatile = true;
      if (is_for_target(x_)) interface.setting = ~interface.setting;
    }
    interface.import_count = interface.dependencies.size();
    module.stamp = compute_stamp(interface);
    if (!interface.inputs.files.empty()) store_.trust(interface);
    return interface;
  }

  // A module that was not saved gets one now: a built-in one, a program, or one that had warnings.
  Interface& interface_of(Module& module) {
    if (const auto found = interfaces_.find(&module); found != interfaces_.end()) {
      return *found->second;
    }
    auto fresh = std::make_unique<Interface>();
    fresh->id = module.id;
    fresh->is_volatile = module.prelude != &module;
    return add_expanded(module, std::move(fresh));
  }

  void encode(Interface& interface) {
    if (interface.is_built_in() || !interface.bytes.empty()) return;
    for (Interface* dependency : interface.dependencies) encode(*dependency);
    std::string body;
    try {
      body = Encoder(catalog_, interface).encode();
    } catch (const Unsaveable& problem) {
      throw Unsaveable(fmt::format("cannot save {}: {}", interface.module->name, problem.what()));
    }
    if (Module& module = *interface.module; is_being_built(module)) {
      // Its macros may give something else next time, and that must not pass for this.
      module.stamp = std::max<uint64_t>(module.stamp ^ hash_bytes(body), 1);
      by_version_[{module.path, module.stamp}] = &module;
    }
    ByteWriter content;
    write_manifest(interface, store_.stdlib_dir(), content);
    interface.set_content(content.bytes + body);
    interface.bytes = pack(interface.content);
  }

  // If its file has gone, this expands it again, and the positions in it come out as before.
  Interface& dependency(Interface& owner, size_t index) {
    if (owner.dependencies[index] == nullptr) {
      const Manifest::Dependency& wanted = owner.manifest.dependencies[index];
      Module& module = wanted.is_stdlib
                           ? x_.libraries.load_internal(wanted.id, nullptr)
                           : x_.libraries.load_file(embedded_name(wanted.path, wanted.id), nullptr);
      Interface& found = interface_of(module);
      if (module.stamp != wanted.stamp) {
        throw std::runtime_error(fmt::format("{} has changed since jird started", module.name));
      }
      owner.dependencies[index] = &found;
    }
    encode(*owner.dependencies[index]);
    return *owner.dependencies[index];
  }

  Expander& x_;
  Store store_;
  Catalog catalog_;
  std::unordered_map<const Module*, std::unique_ptr<Interface>> interfaces_;
  std::unordered_map<const Module*, std::unique_ptr<Interface>> expanding_;
  std::map<std::pair<std::string, uint64_t>, Module*> by_version_;  // by path and stamp
};

Interfaces::Interfaces(Expander& x, const SearchPath& search_path)
    : state_(std::make_unique<State>(x, search_path)) {}
Interfaces::~Interfaces() = default;

bool Interfaces::restore_embedded(Module& module) { return state_->restore_embedded(module); }

bool Interfaces::restore(Module& module, const Request& request, const Syntax* where) {
  return state_->restore(module, request, where);
}

void Interfaces::save(Module& module, const Inputs& inputs) { state_->save(module, inputs); }

void Interfaces::note_outside_influence() { state_->note_outside_influence(); }

std::vector<EmbeddedInterface> Interfaces::bundle(const std::vector<Module*>& modules) {
  return state_->bundle(modules);
}

std::optional<uint64_t> Interfaces::fingerprint(const std::vector<Module*>& modules) {
  return state_->fingerprint(modules);
}

void Interfaces::embed(const EmbeddedInterface& interface) {
  state_->embedded_paths.emplace(interface.id, interface.path);
  if (!interface.bytes.empty()) state_->embedded_bytes.emplace(interface.path, interface.bytes);
}

fs::path Interfaces::embedded_path(std::string_view id) const {
  const auto found = state_->embedded_paths.find(id);
  return found == state_->embedded_paths.end() ? "" : found->second;
}

bool Interfaces::depends_on_platform(Module& module) { return state_->depends_on_platform(module); }

CompiledModule Interfaces::compile(Module& module, const ModuleNamer& name_of) {
  return state_->compile(module, name_of);
}

Interfaces::Request Interfaces::request_for(const Module& module) const {
  return state_->request_for(module);
}

const std::vector<NativeFile>& Interfaces::native_files() const { return state_->native_files; }

bool Interfaces::is_restored(const Module& module) const { return state_->is_restored(module); }

}  // namespace jird
