#include "frontend/libraries/provenance.h"

#include <array>

#include "frontend/interface/describe.h"
#include "frontend/libraries/libraries.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/evaluation.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

Value describe(Vm* vm, Expander& x, Module& module, const std::vector<const SourceFile*>& files) {
  const auto path_of = [&](const SourceFile* file) {
    return make_string(vm, canonical_or_same(file->path).native());
  };
  const Package* package = x.libraries.load_path().package_of(module.path);
  std::vector<Value> inputs;
  for (const SourceFile* file : files) {
    if (package == nullptr || file != package->file) inputs.push_back(path_of(file));
  }
  std::vector<Value> imports;
  for (const Module* imported : interface::imported_files(module)) {
    if (!imported->is_stdlib) imports.push_back(make_string(vm, imported->path.native()));
  }
  const std::array parts{make_string(vm, module.id), make_string(vm, module.path.native()),
                         package != nullptr ? path_of(package->file) : JIRD_FALSE,
                         make_list(vm, inputs), make_list(vm, imports)};
  return make_list(vm, parts);
}

}  // namespace
}  // namespace jird

jird::Value jird_loaded_modules(jird::Vm* vm) {
  jird::Expander& x = *jird::state_of(vm).expander;
  const auto& files = x.state<jird::Provenance>().files;
  std::vector<jird::Value> described;
  // Reading the imports of a module may load more of them.
  for (jird::Module* module : std::vector(x.libraries.modules())) {
    if (const auto found = files.find(module); found != files.end()) {
      described.push_back(jird::describe(vm, x, *module, found->second));
    }
  }
  return jird::make_list(vm, described);
}

// That folder is lib/jird/modules.
jird::Value jird_jird_command(jird::Vm* vm) {
  const auto& folder = jird::state_of(vm).expander->state<jird::Provenance>().stdlib_interface_dir;
  return jird::make_string(vm, (folder / "../../../bin/jird").lexically_normal().native());
}
