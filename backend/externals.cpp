#include "backend/externals.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

#include "middle/ir.h"
#include "runtime/ranges.h"

struct jird_linked_body {
  const char* name;  // null after the last
  void* body;
};
extern "C" [[gnu::weak]] const jird_linked_body jird_linked_bodies[];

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

CUnit write_linked_bodies(const Externals& externals) {
  std::string text(kUnitHeader);
  std::string rows;
  for (const Prim& prim : all_prims()) {
    if (prim.has(prim_flags::External) && !prim.has(prim_flags::Foreign) &&
        externals.libraries.contains(library_of(prim))) {
      text += fmt::format("void linked_{0}(void) __asm__(\"{0}\");\n", prim.c_name);
      rows += fmt::format("  {{\"{0}\", linked_{0}}},\n", prim.c_name);
    }
  }
  text += "const struct { const char* name; void (*body)(void); } jird_linked_bodies[] = {\n";
  return {"linked_bodies", text + rows + "  {0, 0}};\n", false};
}

void* external_body(const Prim& prim) {
  for (const auto* row = jird_linked_bodies; row != nullptr && row->name != nullptr; ++row) {
    if (row->name == prim.c_name) return row->body;
  }
  std::string name(prim.c_name);
  if (!prim.has(prim_flags::Foreign)) return dlsym(RTLD_DEFAULT, name.c_str());
  name += kEntrySuffix;
  for (void* handle : reversed(foreign_handles)) {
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
        const char* reason = dlerror();
        throw std::runtime_error(fmt::format("cannot load the library behind {}: {}", prim->name,
                                             reason != nullptr ? reason : "it has no such symbol"));
      }
    }
  }
}

}  // namespace jird
