#include "frontend/interface/collection.h"

#include <algorithm>
#include <stdexcept>

#include "frontend/interface/decoder.h"
#include "frontend/interface/describe.h"
#include "frontend/interface/encoder.h"
#include "frontend/interface/file.h"
#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/target.h"

namespace jird::interface {

bool is_being_built(Expander& x, const Module& module) {
  return !module.is_stdlib && x.state<CompiledModules>().build;
}

std::string embedded_name(std::string_view path, std::string_view id) {
  return path.empty() ? fmt::format("({})", id) : std::string(path);
}

Collection::Collection(Expander& x, const SearchPath& search_path)
    : store(x, search_path),
      x_(x),
      catalog_{x, [this](Interface& owner, size_t index) -> Interface& {
                 return dependency(owner, index);
               }} {}

void Collection::install(Module& module, std::unique_ptr<Interface> given) {
  Interface& interface = *(interfaces_[&module] = std::move(given));
  interface.module = &module;
  interface.id = interface.manifest.id;
  module.stamp = interface.manifest.stamp;
  interface.depends_on_platform = interface.manifest.depends_on_platform;
  interface.decoder = std::make_unique<Decoder>(catalog_, interface);
  interface.decoder->restore_module();
  if (!module.is_stdlib) by_version_[{module.path, module.stamp}] = &module;
  store.trust(interface);
}

Interface& Collection::add_expanded(Module& module, std::unique_ptr<Interface> given) {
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
  if (!interface.inputs.files.empty()) store.trust(interface);
  return interface;
}

Interface& Collection::interface_of(Module& module) {
  if (const auto found = interfaces_.find(&module); found != interfaces_.end()) {
    return *found->second;
  }
  auto fresh = std::make_unique<Interface>();
  fresh->id = module.id;
  fresh->is_volatile = module.prelude != &module;
  return add_expanded(module, std::move(fresh));
}

bool Collection::is_restored(const Module& module) const {
  return interfaces_.contains(&module) && at(module).decoder != nullptr;
}

Module* Collection::find_version(std::string_view path, uint64_t stamp) const {
  const auto found = by_version_.find({std::string(path), stamp});
  return found == by_version_.end() ? nullptr : found->second;
}

void Collection::encode(Interface& interface) {
  if (interface.is_built_in() || !interface.bytes.empty()) return;
  for (Interface* dependency : interface.dependencies) encode(*dependency);
  std::string body;
  try {
    body = Encoder(catalog_, interface).encode();
  } catch (const Unsaveable& problem) {
    throw Unsaveable(fmt::format("cannot save {}: {}", interface.module->name, problem.what()));
  }
  if (Module& module = *interface.module; is_being_built(x_, module)) {
    // Its macros may give something else next time, and that must not pass for this.
    module.stamp = std::max<uint64_t>(module.stamp ^ hash_bytes(body), 1);
    by_version_[{module.path, module.stamp}] = &module;
  }
  ByteWriter content;
  write_manifest(interface, store.stdlib_dir(), content);
  interface.set_content(content.bytes + body);
  interface.bytes = pack(interface.content);
}

Interface& Collection::dependency(Interface& owner, size_t index) {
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

}  // namespace jird::interface
