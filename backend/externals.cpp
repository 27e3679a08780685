#include "backend/externals.h"

#include <dlfcn.h>

#include <ranges>
#include <stdexcept>

#include "middle/ir.h"

namespace jird {
namespace {

// The latest comes last, and counts: a module may have been loaded again.
std::vector<void*> foreign_handles;

// In the order of first use, so that a module's C comes after that of its imports.
std::vector<const Prim*> external_prims(const ir::Program& program) {
  std::vector<const Prim*> prims;
  std::set<PrimId> seen;
  ir::for_each_block(program, [&](ir::FunctionId, const ir::Block& block) {
    for (const ir::ValueId value : block.insts) {
      const ir::Inst& inst = program[value];
      if (inst.op == ir::Op::Prim && prim_info(inst.prim).has(prim_flags::External) &&
          seen.insert(inst.prim).second) {
        prims.push_back(&prim_info(inst.prim));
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

void* (*foreign_code_loader)(const ForeignCode&) = nullptr;

Externals externals_of(const ir::Program& program) {
  Externals externals;
  for (const Prim* prim : external_prims(program)) {
    if (!prim->has(prim_flags::Foreign)) {
      externals.libraries.insert(library_of(*prim));
    } else if (const ForeignCode& code = foreign_row(prim->id).code; !code.text.empty()) {
      externals.code.push_back(code);
    }
  }
  return externals;
}

void* external_body(const Prim& prim) {
  std::string name(prim.c_name);
  if (!prim.has(prim_flags::Foreign)) return dlsym(RTLD_DEFAULT, name.c_str());
  name += kEntrySuffix;
  for (void* handle : std::views::reverse(foreign_handles)) {
    if (void* entry = dlsym(handle, name.c_str())) return entry;
  }
  return nullptr;
}

void load_externals(const ir::Program& program, const std::filesystem::path& folder) {
  for (const Prim* prim : external_prims(program)) {
    if (prim->has(prim_flags::Foreign)) {
      const ForeignCode& code = foreign_row(prim->id).code;
      if (code.text.empty()) continue;
      if (foreign_code_loader == nullptr) {
        throw std::runtime_error("an executable cannot compile the C of " + code.file);
      }
      foreign_handles.push_back(foreign_code_loader(code));
    } else if (external_body(*prim) == nullptr) {
      const std::filesystem::path file = folder / ("libjird_" + library_of(*prim) + ".so");
      if (dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL) == nullptr ||
          external_body(*prim) == nullptr) {
        throw std::runtime_error(dlerror());
      }
    }
  }
}

}  // namespace jird
