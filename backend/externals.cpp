#include "backend/externals.h"

#include <dlfcn.h>

#include <stdexcept>

#include "middle/ir.h"

namespace jird {
namespace {

std::set<const Prim*> external_prims(const ir::Program& program) {
  std::set<const Prim*> prims;
  ir::for_each_block(program, [&](ir::FunctionId, const ir::Block& block) {
    for (const ir::ValueId value : block.insts) {
      const ir::Inst& inst = program[value];
      if (inst.op == ir::Op::Prim && prim_info(inst.prim).has(prim_flags::External)) {
        prims.insert(&prim_info(inst.prim));
      }
    }
  });
  return prims;
}

// The body of each is jird_NAME_something.
std::string library_of(const Prim& prim) {
  const std::string_view id = prim.c_name.substr(prim.c_name.find('_') + 1);
  return std::string(id.substr(0, id.find('_')));
}

}  // namespace

std::set<std::string> externals_of(const ir::Program& program) {
  std::set<std::string> names;
  for (const Prim* prim : external_prims(program)) names.insert(library_of(*prim));
  return names;
}

void* external_body(const Prim& prim) {
  return dlsym(RTLD_DEFAULT, std::string(prim.c_name).c_str());
}

void load_externals(const ir::Program& program, const std::filesystem::path& folder) {
  for (const Prim* prim : external_prims(program)) {
    if (external_body(*prim) != nullptr) continue;
    const std::filesystem::path file = folder / ("libjird_" + library_of(*prim) + ".so");
    if (dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr ||
        external_body(*prim) == nullptr) {
      throw std::runtime_error(dlerror());
    }
  }
}

}  // namespace jird
