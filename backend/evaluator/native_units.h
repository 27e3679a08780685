// The native code of modules, as the evaluator loads it.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "frontend/module.h"
#include "runtime/abi/unit.h"

namespace jird {

// What units call a module. The id of one of the user's need not be unique.
std::string unit_key(const Module& module);
// The shared object of a library module.
std::filesystem::path shared_object_path(const std::filesystem::path& folder, std::string_view id);

class SharedObject {
 public:
  explicit SharedObject(const std::filesystem::path& file);

  // False too if the file is missing or cannot be loaded, or another compiler made it.
  [[nodiscard]] bool has(std::string_view key, uint64_t stamp) const;
  // Leaves it loaded for good.
  const jird_unit& keep();

 private:
  std::unique_ptr<void, int (*)(void*)> handle_;
  const jird_unit* unit_ = nullptr;
};

// Native code serves only for the very sources that it was compiled from, and only if all that it
// imports is native too. Any other module runs as bytecode.
class NativeUnits {
 public:
  NativeUnits(Vm* vm, std::filesystem::path folder) : vm_(vm), folder_(std::move(folder)) {}

  // Whether a module is native. If so, it has run.
  bool provide(const Module& module);
  // Null unless its module is native.
  [[nodiscard]] Value* slot_of(const ast::Variable& variable) const;
  // Makes a unit ready to start. False if something that it imports is not native.
  bool install(const jird_unit& unit);

 private:
  const jird_unit_module* find(const std::string& key, uint64_t stamp);
  void start(const jird_unit& unit);

  Vm* vm_;
  std::filesystem::path folder_;
  bool has_tried_prelude_ = false;
  std::map<std::string, const jird_unit_module*, std::less<>> modules_;  // null for bytecode
  std::unordered_map<const Module*, const jird_unit_module*> provided_;
};

}  // namespace jird
