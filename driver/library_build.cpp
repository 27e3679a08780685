#include "driver/library_build.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <future>
#include <stdexcept>
#include <thread>
#include <utility>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "backend/product.h"
#include "backend/progress.h"
#include "backend/unit_plan.h"
#include "driver/cache.h"
#include "driver/installation.h"
#include "frontend/compiler_stamp.h"
#include "frontend/deep_stack.h"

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
    compile(UnitPlan::for_prelude(modules), Product::Object, support_dir() / "prelude.o").get();
    return EXIT_SUCCESS;
  }

  void add_prelude(Toolchain& program, const ToolchainOptions& options, const Cache& cache) {
    const Toolchain toolchain(support_dir(), Product::Object, {}, options);
    std::vector<Module*> modules;
    std::string stamps = std::to_string(kCompilerStamp);
    for (const std::string& id : library_modules(LibraryPart::Prelude)) {
      modules.push_back(load(id));
      if (modules.back() == nullptr) throw std::runtime_error("jird's own prelude does not load");
      stamps += fmt::format(" {}", modules.back()->stamp);
    }
    const std::string key = toolchain.object_key({"prelude", stamps, true});
    const std::string bytes = cache.fetch_or_make(key + ".o", [&] {
      show_progress("Building the prelude for " + toolchain.target().platform.name());
      const CProgram c = translate(UnitPlan::for_prelude(modules));
      return build_product(toolchain, c.units, cache.dir(), cache.scratch_dir());
    });
    const fs::path object = cache.scratch_dir() / "lib-prelude.o";
    write_whole_file(object, bytes);
    program.add_object(object, key);
  }

  int build_rest() {
    const std::vector<std::string> ids = library_modules(LibraryPart::Rest);
    std::deque<std::future<void>> in_clang;
    for (size_t i = 0; i < ids.size(); ++i) {
      Module* module = load(ids[i]);
      if (module == nullptr) return EXIT_FAILURE;
      const fs::path output = shared_object_path(paths_.stdlib_interface_dir, ids[i]);
      if (is_compiled_in(output, *module)) continue;
      announce(i, ids.size(), "Compiling", ids[i]);
      in_clang.push_back(compile(UnitPlan::for_library(*module), Product::SharedObject, output));
      if (in_clang.size() > std::thread::hardware_concurrency()) {
        in_clang.front().get();
        in_clang.pop_front();
      }
    }
    for (std::future<void>& job : in_clang) job.get();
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

  CProgram translate(const UnitPlan& plan) {
    return plan.emit_c(session_.datums, session_.sources);
  }

  // Clang works on in the background, since most modules are too small to fill the cores.
  std::future<void> compile(const UnitPlan& plan, Product product, const fs::path& output) {
    CProgram c = translate(plan);
    Toolchain toolchain(support_dir(), product, c.externals.libraries);
    if (product == Product::SharedObject) toolchain.set_place(output);
    make_folders(output.parent_path());
    return std::async(std::launch::async, [toolchain, units = std::move(c.units), output] {
      const Cache cache(support_dir() / "objects");
      fs::rename(build_product(toolchain, units, cache.dir(), cache.scratch_dir()), output);
      cache.prune_if_due();
    });
  }

  SearchPath paths_ = search_path();
  Machine machine_;
  Session session_{machine_.vm(), paths_};
};

}  // namespace

int build_prelude() {
  return run_on_deep_stack([] { return LibraryBuild().build_prelude(); });
}

void add_prelude(Toolchain& program, const ToolchainOptions& options, const Cache& cache) {
  run_on_deep_stack([&] {
    LibraryBuild().add_prelude(program, options, cache);
    return EXIT_SUCCESS;
  });
}

int build_rest_of_library() {
  return run_on_deep_stack([] { return LibraryBuild().build_rest(); });
}

}  // namespace jird
