// Saves modules as interface files, and restores them in place of expanding their source. See
// docs/interfaces.md. The rest of this folder:
//
//   file       checksum and compression           interface         what one file holds
//   manifest   what a module was made from        describe          stamps and new manifests
//   store      finding files that are not stale   compiled_module   what gxc writes
//   reuse      whether one serves an import       collection        those of one compilation
//   encoder, decoder                              recipes           the kinds of macro
//
// The methods of the encoder and the decoder are in tables, modules, names, syntax, constants, code
// and facts.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/frontend.h"
#include "frontend/interface/compiled_module.h"
#include "frontend/libraries/inputs.h"

namespace jird {

// An interface that an executable carries.
struct EmbeddedInterface {
  std::string id;
  std::string path;        // only a name: no file need be there
  std::string_view bytes;  // empty if this just gives another id to the path
};

// A module that was restored from a compiled one, and may have native code in this file.
struct NativeFile {
  const Module* module;
  std::filesystem::path file;
};

class Interfaces {
 public:
  // How an import reached a file.
  struct Request {
    std::string shown_path;
    std::string id;                                       // empty if it named the file
    std::shared_ptr<const CompiledModule> compiled = {};  // from this source, at whatever time
    bool is_installed = false;                            // the import led to that, and not here
  };

  Interfaces(Expander& x, const SearchPath& search_path);
  ~Interfaces();

  // These two take an empty module, with its path. The second also needs its id and `is_stdlib`. If
  // both refuse, expand the module, and `save` it unless that reported anything.
  bool restore_embedded(Module& module);
  bool restore(Module& module, const Request& request, const Syntax* where);
  void save(Module& module, const Inputs& inputs);
  // The modules that are being expanded may come out differently next time, so they get no file.
  void note_outside_influence();

  // The interfaces of these modules and of all that they depend on. The bytes live as long as this.
  // Throws std::runtime_error if a module cannot be saved.
  std::vector<EmbeddedInterface> bundle(const std::vector<Module*>& modules);
  // A hash of all that these modules, which end in the program, have expanded to. Nothing if one
  // cannot be saved.
  std::optional<uint64_t> fingerprint(const std::vector<Module*>& modules);
  // From now on its id and its path lead to it, and to no file. The bytes must outlive this.
  void embed(const EmbeddedInterface& interface);
  // Empty if no embedded interface has the id.
  [[nodiscard]] std::filesystem::path embedded_path(std::string_view id) const;

  // During a `ModuleBuild`: the compiled module that one of the user's is, or would be. Throws
  // std::runtime_error if it cannot be saved.
  CompiledModule compile(Module& module, const ModuleNamer& name_of);
  // How the module of a file was found.
  [[nodiscard]] Request request_for(const Module& module) const;
  // It grows, each after its imports.
  [[nodiscard]] const std::vector<NativeFile>& native_files() const;

  // Whether the module came from an interface.
  [[nodiscard]] bool is_restored(const Module& module) const;

  // Whether a loaded module could have come out differently for another platform.
  bool depends_on_platform(Module& module);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace jird
