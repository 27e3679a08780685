#include "driver/library_build.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "backend/c/units.h"
#include "backend/evaluator/session.h"
#include "backend/externals.h"
#include "backend/lower.h"
#include "backend/toolchain.h"
#include "backend/unit_plan.h"
#include "driver/cache.h"
#include "driver/installation.h"
#include "frontend/deep_stack.h"
#include "middle/build_ssa.h"
#include "middle/pipeline.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

class LibraryBuild {
 public:
  int build_prelude() {
    const std::vector<std::string> ids = library_modules(LibraryPart::Prelude);
    std::vector<Module*> modules;
    for (const std::string& id : ids) {
      announce(modules.size(), ids.size(), "Expanding", id);
      modules.push_back(load(id));
      if (modules.back() == nullptr) return EXIT_FAILURE;
    }
    fmt::print("Compiling these {} modules to native code\n", ids.size());
    std::fflush(stdout);
    compile(UnitPlan::for_prelude(modules), Product::Object, support_dir() / "prelude.o");
    return EXIT_SUCCESS;
  }

  int build_rest() {
    const std::vector<std::string> ids = library_modules(LibraryPart::Rest);
    for (size_t i = 0; i < ids.size(); ++i) {
      Module* module = load(ids[i]);
      if (module == nullptr) return EXIT_FAILURE;
      const fs::path output = shared_object_path(paths_.stdlib_interface_dir, ids[i]);
      if (is_compiled_in(output, *module)) continue;
      announce(i, ids.size(), "Compiling", ids[i]);
      compile(UnitPlan::for_library(*module), Product::SharedObject, output);
    }
    return EXIT_SUCCESS;
  }

 private:
  static void announce(size_t done, size_t count, std::string_view verb, std::string_view id) {
    fmt::print("[{}/{}] {} :{}\n", done + 1, count, verb, id);
    std::fflush(stdout);
  }

  Module* load(const std::string& id) {
    Module* module = session_.frontend.load_module(id);
    if (module == nullptr) session_.diagnostics.print();
    return module;
  }

  static bool is_compiled_in(const fs::path& file, const Module& module) {
    const SharedObject object(file);
    return object.has(unit_key(module), module.stamp);
  }

  void compile(const UnitPlan& plan, Product product, const fs::path& output) {
    ir::Program program(session_.datums);
    ir::build_ssa(plan.source, session_.sources, program);
    ir::run_pipeline(program, {});
    const std::vector<CUnit> units =
        c::write_units(program, vm::lower(program), session_.sources, true, &plan.options);
    const Cache cache(support_dir() / "objects");
    Toolchain toolchain(support_dir(), product, externals_of(program).libraries);
    if (product == Product::SharedObject) toolchain.set_place(output);
    const fs::path finished = toolchain.build(units, cache.dir(), cache.scratch_dir());
    fs::create_directories(output.parent_path());
    fs::rename(finished, output);
    cache.prune_if_due();
  }

  SearchPath paths_ = search_path();
  Machine machine_;
  Session session_{machine_.vm(), paths_};
};

}  // namespace

int build_prelude() {
  return run_on_deep_stack([] { return LibraryBuild().build_prelude(); });
}

int build_rest_of_library() {
  return run_on_deep_stack([] { return LibraryBuild().build_rest(); });
}

}  // namespace jird
