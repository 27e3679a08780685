// What one file's module, its other phases and its nested modules offer to others.
//
// After the manifest, the content has tables of records, and a record is read on first use. What
// must keep its identity is written by the first interface that reaches it, and the others give
// its position there.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/expand/core_form.h"
#include "frontend/expand/macro.h"
#include "frontend/interface/compiled_module.h"
#include "frontend/interface/manifest.h"
#include "frontend/libraries/inputs.h"

namespace jird::interface {

enum class Table : uint8_t {
  Modules,  // the file's own comes first; a record holds all phases
  Variables,
  Facts,  // one for each variable
  Types,
  Steps,
  SyntaxConstants,
  Entries,  // bindings and exports
  Names,
  Marks,
  Macros,
  Constants,
};
constexpr size_t kTableCount = static_cast<size_t>(Table::Constants) + 1;

// How far a saved phase may lie from 0.
constexpr int kMaxPhase = 1000;

class Decoder;

struct Interface {
  Interface();
  ~Interface();

  Module* module = nullptr;
  std::string id;  // as its place gives it; a header may give the module another
  std::string shown_path;
  std::string requested_id;
  uint64_t setting = 0;
  // It may come out differently next time, so it gets no file.
  bool is_volatile = false;
  // It, or something that it imports, tests a feature that differs between platforms.
  bool depends_on_platform = false;
  // In the order of the manifest, whose first are its imports. Each is null until it is needed.
  std::vector<Interface*> dependencies;

  // What it was restored from, or else what its source was last compiled to.
  std::shared_ptr<const CompiledModule> compiled;
  bool is_installed = false;  // an import led to `compiled`, and not to its source

  // If it was expanded.
  size_t import_count = 0;
  Inputs inputs;
  std::filesystem::file_time_type started;

  // If it was loaded, or has been encoded.
  std::string bytes;
  std::string content;
  Manifest manifest;
  std::string_view body;             // what follows the manifest
  std::unique_ptr<Decoder> decoder;  // if it was loaded

  // By position. Those of a loaded interface are null until they are read.
  std::vector<const SourceFile*> files;
  std::vector<Module*> modules;
  std::vector<const Mark*> marks;
  std::vector<const Macro*> macros;
  std::vector<std::optional<Datum>> constants;

  // Throws `Damaged` if the manifest is.
  void set_content(std::string given);
  [[nodiscard]] bool is_built_in() const { return module->stamp == 0; }
};

struct Position {
  Interface* owner;
  uint32_t index;
};

// What the interfaces of a compilation share.
struct Catalog {
  Expander& x;
  // One of the owner's dependencies, loaded or encoded.
  std::function<Interface&(Interface& owner, size_t index)> dependency;

  std::unordered_map<const void*, Position> positions = {};  // of files, modules, marks and macros
  std::unordered_map<Datum, Position> constant_positions = {};
};

// The module of the file in which this one stands.
Module& file_module_of(Module& module);
// Every form that a name can mean, in a fixed order.
const CoreFormList& listed_forms();
const MacroKind* find_macro_kind(std::string_view name);
// Whether it has the parts that its kind relies on.
bool is_complete(const MacroRecipe& recipe);
// The same in every process. Names are sorted by it.
uint32_t hash_name(const Datums& datums, const Name* name);

}  // namespace jird::interface
