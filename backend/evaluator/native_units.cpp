#include "backend/evaluator/native_units.h"

#include <dlfcn.h>

#include <algorithm>
#include <span>
#include <stdexcept>

#include "frontend/compiler_stamp.h"
#include "frontend/interface/interface.h"
#include "runtime/control/reentry.h"
#include "runtime/state.h"

// Stage 0 has none.
extern "C" [[gnu::weak]] const jird_unit jird_unit_prelude;

namespace jird {

std::string unit_key(const Module& module) {
  return module.is_stdlib ? module.id : module.path.string() + ':' + module.id;
}

std::filesystem::path shared_object_path(const std::filesystem::path& folder, std::string_view id) {
  return folder / (std::string(id) + ".so");
}

// Lazy binding would clobber the machine's registers.
SharedObject::SharedObject(const std::filesystem::path& file, bool shares_c)
    : handle_(dlopen(file.c_str(), RTLD_NOW | (shares_c ? RTLD_GLOBAL : RTLD_LOCAL)), dlclose) {
  if (handle_) unit_ = static_cast<const jird_unit*>(dlsym(handle_.get(), "jird_unit_library"));
}

bool SharedObject::has(std::string_view key, uint64_t stamp) const {
  return unit_ != nullptr && *unit_->compiler_stamp == kCompilerStamp &&
         std::ranges::any_of(std::span(unit_->modules, unit_->module_count),
                             [&](const jird_unit_module& module) {
                               return module.key == key && module.stamp == stamp;
                             });
}

const jird_unit& SharedObject::keep() {
  std::ignore = handle_.release();
  return *unit_;
}

// In the order of the imports, since the C of one may call that of another.
void NativeUnits::open_new_files() {
  while (files_ != nullptr && opened_count_ < files_->size()) {
    const auto& [module, file] = (*files_)[opened_count_++];
    SharedObject object(file, true);
    if (!object.has(unit_key(*module), module->stamp)) continue;
    const jird_unit& unit = object.keep();
    for (const jird_unit_module& part : std::span(unit.modules, unit.module_count)) {
      user_units_.emplace(part.key, &unit);
    }
  }
}

bool NativeUnits::provide(Module& module) {
  if (module.phase != 0 || module.is_open) return false;
  const std::string key = unit_key(module);
  if (!module.is_stdlib) open_new_files();
  // A nested module has no stamp of its own.
  const Module& file = interface::file_module_of(module);
  if (user_units_.contains(key) && find(unit_key(file), file.stamp) == nullptr) return false;
  const jird_unit_module* native = find(key, module.stamp);
  if (native != nullptr) provided_[&module] = native;
  return native != nullptr;
}

Value* NativeUnits::slot_of(const ast::Variable& variable) const {
  const auto found = provided_.find(variable.module);
  return found == provided_.end() ? nullptr : found->second->slots[variable.index];
}

const jird_unit_module* NativeUnits::find(const std::string& key, uint64_t stamp) {
  if (!std::exchange(has_tried_prelude_, true) && &jird_unit_prelude != nullptr) {
    start(jird_unit_prelude);
  }
  if (modules_.try_emplace(key, nullptr).second) {
    if (const auto unit = user_units_.find(key); unit != user_units_.end()) {
      if (install(*unit->second)) starts_.push_back(unit->second->start);
    } else if (!folder_.empty() && key.find(':') == std::string::npos) {
      SharedObject object(shared_object_path(folder_, key));
      if (object.has(key, stamp)) start(object.keep());
    }
  }
  const jird_unit_module* module = modules_.at(key);
  return module != nullptr && module->stamp == stamp ? module : nullptr;
}

bool NativeUnits::install(const jird_unit& unit) {
  for (const jird_unit_import& import : std::span(unit.imports, unit.import_count)) {
    const jird_unit_module* module = find(import.module, import.stamp);
    if (module == nullptr) return false;
    if (import.slot != nullptr) *import.slot = module->slots[import.index];
  }
  for (const jird_unit_module& module : std::span(unit.modules, unit.module_count)) {
    modules_[module.key] = &module;
  }

  // Units that are linked together have one section of roots.
  State& state = state_of(vm_);
  const std::span<Value> roots(unit.roots_start, unit.roots_end);
  if (std::ranges::count(state.host_roots.ranges, roots.data(), &std::span<Value>::data) == 0) {
    for (Value& word : roots) {
      if (jird_is_symbolic(word) && is_interned(word)) word = state.symbols.adopt(vm_, word);
    }
    state.host_roots.ranges.push_back(roots);
  }
  return true;
}

void NativeUnits::start(const jird_unit& unit) {
  if (install(unit) && call(vm_, unit.start).was_raised) {
    throw std::runtime_error(std::string("the library module :") +
                             unit.modules[unit.module_count - 1].key + " could not start");
  }
}

}  // namespace jird
