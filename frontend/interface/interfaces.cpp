#include "frontend/interface/interfaces.h"

#include <map>
#include <set>
#include <stdexcept>
#include <unordered_set>

#include "frontend/interface/describe.h"
#include "frontend/interface/encoder.h"
#include "frontend/interface/file.h"
#include "frontend/interface/reuse.h"
#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/libraries.h"

namespace jird {

namespace fs = std::filesystem;
using namespace interface;

namespace {

COptions c_options_of(Expander& x, const Module& module) {
  const auto& all = x.state<CompiledModules>().c_options;
  const auto found = all.find(module.path);
  return found == all.end() ? COptions() : found->second;
}

const SourceFile* package_file(Expander& x, const Module& module) {
  const Package* package = x.libraries.load_path().package_of(module.path);
  return package == nullptr ? nullptr : package->file;
}

uint64_t setting_of(Expander& x, const Module& module) {
  const SourceFile* package = package_file(x, module);
  const auto [compiler, linker] = c_options_of(x, module);
  return hash_bytes(fmt::format("{}\n{}\n{}\n{}\n{}", module.id,
                                package != nullptr ? package->text : "", compiler, linker,
                                module.is_stdlib ? "" : added_features()));
}

}  // namespace

class Interfaces::State {
 public:
  State(Expander& x, const SearchPath& search_path) : x(x), collection(x, search_path) {}

  Expander& x;
  Collection collection;
  std::unordered_map<const Module*, std::unique_ptr<Interface>> expanding;
  std::map<std::string, std::string, std::less<>> embedded_paths;  // by id
  std::map<std::string, std::string_view> embedded_bytes;          // by path
  std::vector<NativeFile> native_files;
};

Interfaces::Interfaces(Expander& x, const SearchPath& search_path)
    : state_(std::make_unique<State>(x, search_path)) {}
Interfaces::~Interfaces() = default;

bool Interfaces::restore_embedded(Module& module) {
  const auto found = state_->embedded_bytes.find(module.path);
  if (found == state_->embedded_bytes.end()) return false;
  std::unique_ptr<Interface> interface = parse_interface(std::string(found->second));
  if (!interface) throw Damaged(module.path.native());
  state_->collection.install(module, std::move(interface));
  return true;
}

bool Interfaces::restore(Module& module, const Request& request, const Syntax* where) {
  auto fresh = std::make_unique<Interface>();
  fresh->id = module.id;
  fresh->shown_path = request.shown_path;
  fresh->requested_id = request.id;
  fresh->setting = setting_of(state_->x, module);
  fresh->compiled = request.compiled;
  fresh->is_installed = fresh->is_volatile = request.is_installed;
  const bool is_built = is_being_built(state_->x, module);
  // A compiled module holds no times, so that the same source gives the same bytes.
  fresh->started = is_built ? fs::file_time_type() : fs::file_time_type::clock::now();

  Reuse reuse(state_->x, state_->collection, *fresh, where);
  std::unique_ptr<Interface> stored = request.compiled ? reuse.take_compiled() : nullptr;
  if (!stored && !is_built && !request.is_installed) stored = reuse.take_saved(module);
  if (!stored) {
    state_->expanding[&module] = std::move(fresh);
    return false;
  }
  stored->shown_path = request.shown_path;
  stored->requested_id = request.id;
  if (stored->compiled) state_->native_files.push_back({&module, stored->compiled->native_file()});
  state_->collection.install(module, std::move(stored));
  return true;
}

void Interfaces::save(Module& module, const Inputs& inputs) {
  std::unique_ptr<Interface> fresh = std::move(state_->expanding.extract(&module).mapped());
  fresh->inputs = inputs;
  std::erase(fresh->inputs.files, package_file(state_->x, module));
  fresh->files = fresh->inputs.files;
  fresh->is_volatile = !module.is_stdlib && (fresh->is_volatile || has_compile_time_code(module));
  Interface& interface = state_->collection.add_expanded(module, std::move(fresh));
  const bool is_built = is_being_built(state_->x, module);
  if (!is_built && (interface.is_volatile || !state_->collection.store.has_folder_for(module)))
    return;
  try {
    state_->collection.encode(interface);
  } catch (const Unsaveable&) {
    interface.is_volatile = true;
  }
  if (!is_built && !interface.is_volatile) state_->collection.store.write(interface);
}

void Interfaces::note_outside_influence() {
  for (const auto& [module, interface] : state_->expanding) interface->is_volatile = true;
}

std::vector<EmbeddedInterface> Interfaces::bundle(const std::vector<Module*>& modules) {
  std::vector<Interface*> all;
  std::unordered_set<const Interface*> seen;
  const auto add = [&](Interface& interface) {
    if (!interface.is_built_in() && seen.insert(&interface).second) all.push_back(&interface);
  };
  for (Module* module : modules) add(state_->collection.interface_of(file_module_of(*module)));
  std::vector<EmbeddedInterface> bundled;
  for (size_t i = 0; i < all.size(); ++i) {
    Interface& interface = *all[i];
    state_->collection.encode(interface);
    for (size_t j = 0; j < interface.dependencies.size(); ++j)
      add(state_->collection.dependency(interface, j));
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
std::optional<uint64_t> Interfaces::fingerprint(const std::vector<Module*>& modules) try {
  std::set<std::string> facts;
  for (Module* module : modules) {
    if (module->is_stdlib && module != modules.back()) continue;
    Interface& interface = state_->collection.interface_of(file_module_of(*module));
    state_->collection.encode(interface);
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

void Interfaces::embed(const EmbeddedInterface& interface) {
  state_->embedded_paths.emplace(interface.id, interface.path);
  if (!interface.bytes.empty()) state_->embedded_bytes.emplace(interface.path, interface.bytes);
}

fs::path Interfaces::embedded_path(std::string_view id) const {
  const auto found = state_->embedded_paths.find(id);
  return found == state_->embedded_paths.end() ? "" : found->second;
}

CompiledModule Interfaces::compile(Module& module, const ModuleNamer& name_of) {
  Interface& interface = state_->collection.interface_of(module);
  if (interface.decoder) return *interface.compiled;
  state_->collection.encode(interface);
  CompiledModule compiled = describe_compiled(interface, name_of);
  if (const SourceFile* package = package_file(state_->x, module)) {
    compiled.package = {package->path, package->text};
  }
  compiled.c_options = c_options_of(state_->x, module);
  return compiled;
}

Interfaces::Request Interfaces::request_for(const Module& module) const {
  const Interface& interface = state_->collection.at(module);
  return {interface.shown_path, interface.requested_id, interface.compiled, interface.is_installed};
}

const std::vector<NativeFile>& Interfaces::native_files() const { return state_->native_files; }

bool Interfaces::is_restored(const Module& module) const {
  return state_->collection.is_restored(module);
}

bool Interfaces::depends_on_platform(Module& module) {
  return state_->collection.interface_of(module).depends_on_platform;
}

}  // namespace jird
