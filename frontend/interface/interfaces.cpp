#include "frontend/interface/interfaces.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <unordered_set>

#include "frontend/interface/decoder.h"
#include "frontend/interface/describe.h"
#include "frontend/interface/encoder.h"
#include "frontend/interface/file.h"
#include "frontend/interface/store.h"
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
    fresh->started = fs::file_time_type::clock::now();

    auto [stored, sources] = module.is_stdlib ? store_.take_stdlib(module.id)
                                              : store_.take_user(module.path, request.shown_path);
    if (!stored || stored->manifest.setting != fresh->setting ||
        (stored->manifest.depends_on_platform && is_cross_compiling(x_)) ||
        !is_library_wanted(*stored, request) ||
        !(module.is_stdlib || load_inputs(*stored, sources, where))) {
      expanding_[&module] = std::move(fresh);
      return false;
    }
    stored->shown_path = request.shown_path;
    stored->requested_id = request.id;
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
    if (interface.is_volatile || !store_.has_folder_for(module)) return;
    try {
      encode(interface);
    } catch (const Unsaveable&) {
      interface.is_volatile = true;
    }
    if (!interface.is_volatile) store_.write(interface);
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

  // A stamp does not tell what the user's macros have done.
  std::optional<uint64_t> fingerprint(const std::vector<Module*>& modules) try {
    ByteWriter facts;
    for (Module* module : modules) {
      Interface& interface = interface_of(file_module_of(*module));
      facts.fixed(interface.module->stamp);
      if (module->is_stdlib) continue;
      encode(interface);
      facts.fixed(hash_bytes(interface.bytes));
    }
    return hash_bytes(facts.bytes);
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

 private:
  // A library inside a program's file has no path.
  static std::string embedded_name(std::string_view path, std::string_view id) {
    return path.empty() ? fmt::format("({})", id) : std::string(path);
  }

  // A file may define several R7RS libraries.
  static bool is_library_wanted(const Interface& stored, const Request& request) {
    const std::string_view defined = stored.manifest.library_id;
    return request.id.empty() || defined.empty() || defined == request.id;
  }

  const SourceFile* package_file(const Module& module) {
    const Package* package = x_.libraries.load_path().package_of(module.path);
    return package == nullptr ? nullptr : package->file;
  }

  uint64_t setting_of(const Module& module) {
    const SourceFile* package = package_file(module);
    return hash_bytes(fmt::format("{}\n{}{}", module.id, package != nullptr ? package->text : "",
                                  module.is_stdlib ? "" : added_features()));
  }

  // Does what expanding it would, so that messages are the same: reads the module's file, imports
  // the user's modules, and reads what it includes.
  bool load_inputs(Interface& stored, std::vector<SourceText>& sources, const Syntax* where) {
    const auto add_source = [&](SourceText& source) {
      stored.files.push_back(&x_.sources.add(source.path, std::move(source.text), false));
    };
    for (const auto& [id, found] : stored.manifest.lookups) {
      if (x_.libraries.is_declared(id)) return false;
    }
    add_source(sources.front());
    for (size_t i = 0; i < stored.dependencies.size(); ++i) {
      const Manifest::Dependency& wanted = stored.manifest.dependencies[i];
      if (wanted.is_stdlib) continue;
      Module& module = wanted.looked_up_as.empty()
                           ? x_.libraries.load_file(wanted.shown_path, where)
                           : x_.libraries.load_id(wanted.looked_up_as, where);
      Interface& loaded = interface_of(module);
      if (loaded.is_volatile || module.stamp != wanted.stamp) return false;
      stored.dependencies[i] = &loaded;
    }
    std::for_each(sources.begin() + 1, sources.end(), add_source);
    x_.libraries.files().inputs.files = stored.files;
    return true;
  }

  void install(Module& module, std::unique_ptr<Interface> given) {
    Interface& interface = *(interfaces_[&module] = std::move(given));
    interface.module = &module;
    interface.id = interface.manifest.id;
    module.stamp = interface.manifest.stamp;
    interface.depends_on_platform = interface.manifest.depends_on_platform;
    interface.decoder = std::make_unique<Decoder>(catalog_, interface);
    interface.decoder->restore_module();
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

bool Interfaces::is_restored(const Module& module) const { return state_->is_restored(module); }

}  // namespace jird
