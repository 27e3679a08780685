#include "driver/gerbil/programs.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include "backend/child_process.h"
#include "backend/files.h"
#include "driver/foreign_code.h"
#include "driver/gerbil/native_code.h"
#include "driver/gerbil/products.h"
#include "driver/temporary_folder.h"
#include "frontend/compiler_stamp.h"
#include "frontend/interface/describe.h"
#include "runtime/os/executable.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

using Reached = std::vector<const BuiltModule*>;

// From `main` on.
Reached modules_reached(Module& main, const BuiltModules& built) {
  std::vector<Module*> modules{&main};
  std::set<const Module*> seen{&main};
  Reached reached;
  for (size_t i = 0; i < modules.size(); ++i) {
    reached.push_back(&built.at(modules[i]));
    for (Module* imported : interface::imported_files(*modules[i])) {
      if (built.contains(imported) && seen.insert(imported).second) modules.push_back(imported);
    }
  }
  return reached;
}

std::string key_of_program(const BuildPlan& plan, const BuildEntry& entry, const Module& main,
                           const Reached& reached) {
  const Cache cache;
  Toolchain toolchain =
      toolchain_for(Product::Executable, {}, cache, {.is_static = entry.is_static});
  toolchain.add_link_options(entry.c_options.linker);
  std::vector<std::string> parts{fmt::format("{} {}", main.stamp, kCompilerStamp),
                                 native_flags_of(plan), toolchain.program_key({})};
  for (const BuiltModule* module : reached) parts.push_back(module->c_key);
  return digest(parts);
}

// Runs `jird build` on a source or a compiled module. The native prelude serves one machine only,
// so this cannot be done in the same process.
void link_program(const BuildPlan& plan, const BuildEntry& entry, const fs::path& main,
                  const fs::path& first_folder) {
  const std::string jird = executable_path();
  std::vector<std::string> words{jird, "build", plan.optimizes ? "-O2" : "-O0", "-o",
                                 entry.program};
  if (entry.is_static) words.emplace_back("--static");
  if (plan.has_debug_info) words.emplace_back("-g");
  if (plan.stops_before_clang) words.emplace_back("-S");
  if (!entry.c_options.linker.empty()) {
    words.insert(words.end(), {"-ld-options", entry.c_options.linker});
  }
  std::vector<std::string> folders{first_folder, plan.library_dir};
  folders.insert(folders.end(), plan.load_path.begin(), plan.load_path.end());
  for (const std::string& folder : folders) {
    if (std::error_code ignored; fs::is_directory(folder, ignored)) {
      words.insert(words.end(), {"-I", folder});
    }
  }
  words.push_back(main);
  try {
    if (run_child_in_sight(std::move(words)) == 0) return;
  } catch (const std::system_error& error) {
    throw_file_error("run", jird, error.code());
  }
  throw std::runtime_error("cannot build " + entry.program.string());
}

void link_without_installing(const BuildPlan& plan, const BuildEntry& entry,
                             const BuiltModule& main, const BuiltModules& built) {
  const TemporaryFolder folder(temporary_dir());
  const auto place_of = [&](const BuiltModule& module) {
    return module.unwritten ? folder.path() / module.file.lexically_relative(plan.library_dir)
                            : module.file;
  };
  for (const auto& [source, module] : built) {
    if (module.unwritten) publish_bytes(place_of(module), module.unwritten->bytes());
  }
  link_program(plan, entry, place_of(main), folder.path());
}

}  // namespace

void start_program(const BuildPlan& plan, const BuildEntry& entry, Module* main,
                   const BuiltModules& built, BuildJobs& jobs) {
  if (main == nullptr) {
    if (jobs.failed().empty()) link_program(plan, entry, entry.file, plan.library_dir);
    return;
  }
  const Reached reached = modules_reached(*main, built);
  if (std::ranges::any_of(reached, &BuiltModule::has_failed)) return;
  const std::string step = fmt::format("compile exe {} -> {}", entry.shown, entry.program.string());
  if (entry.is_only_a_program) {
    plan.announce(step);
    link_without_installing(plan, entry, *reached.front(), built);
    return;
  }

  const NotedProduct product(plan, entry);
  const std::string key = key_of_program(plan, entry, *main, reached);
  if (!plan.is_forced && product.is_made_from(key)) return;
  plan.announce(step);
  make_folders(entry.program.parent_path());
  jobs.start(entry.shown, nullptr, [&plan, &entry, product, key, file = reached.front()->file] {
    link_program(plan, entry, file, plan.library_dir);
    product.take_note(key);
  });
}

}  // namespace jird
