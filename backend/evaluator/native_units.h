// The native code of modules, as the evaluator loads it.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/interface/interfaces.h"
#include "frontend/module.h"
#include "runtime/abi/unit.h"

namespace jird {

// What units call a module. The id of one of the user's need not be unique.
std::string unit_key(const Module& module);
// The shared object of a library module.
std::filesystem::path shared_object_path(const std::filesystem::path& folder, std::string_view id);

class SharedObject {
 public:
  // If it `shares_c`, later ones can call the functions of its C.
  explicit SharedObject(const std::filesystem::path& file, bool shares_c = false);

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

  // The user's compiled modules. The list must outlive this.
  void watch(const std::vector<NativeFile>& files) { files_ = &files; }

  // Whether a module is native. If so, one of jird's has run, and one of the user's waits.
  bool provide(Module& module);
  // The procedures that run those that wait, in order. Their errors and effects are the program's.
  std::vector<Value> take_starts() { return std::exchange(starts_, {}); }
  // Null unless its module is native.
  [[nodiscard]] Value* slot_of(const ast::Variable& variable) const;
  // Makes a unit ready to start. False if something that it imports is not native.
  bool install(const jird_unit& unit);

 private:
  const jird_unit_module* find(const std::string& key, uint64_t stamp);
  void open_new_files();
  void start(const jird_unit& unit);

  Vm* vm_;
  std::filesystem::path folder_;
  const std::vector<NativeFile>* files_ = nullptr;
  size_t opened_count_ = 0;
  std::map<std::string, const jird_unit*, std::less<>> user_units_;  // by the key of each module
  std::vector<Value> starts_;
  bool has_tried_prelude_ = false;
  std::map<std::string, const jird_unit_module*, std::less<>> modules_;  // null for bytecode
  std::unordered_map<const Module*, const jird_unit_module*> provided_;
};

}  // namespace jird
