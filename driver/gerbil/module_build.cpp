// Expands each module once, in one session, while clang works on the earlier ones.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>

#include "backend/files.h"
#include "backend/interruption.h"
#include "backend/jobs.h"
#include "driver/foreign_code.h"
#include "driver/gerbil/native_code.h"
#include "driver/gerbil/products.h"
#include "driver/installation.h"
#include "driver/temporary_folder.h"
#include "frontend/compiler_stamp.h"
#include "frontend/deep_stack.h"
#include "frontend/interface/describe.h"
#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/detour.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

class ModuleBuilder {
 public:
  explicit ModuleBuilder(const BuildPlan& plan) : plan_(plan) {}

  int run() {
    if (!expand([&] { list_entries(); })) return EXIT_FAILURE;
    std::vector<std::pair<const BuildEntry*, Module*>> programs;
    for (const BuildEntry& entry : plan_.entries) {
      if (is_interrupted()) return EXIT_FAILURE;
      if (entry.is_copy) {
        attempt(entry.shown, [&] { install_copy(plan_, entry); });
      } else if (entry.is_only_a_program && entry.file.extension() != ".ss") {
        programs.emplace_back(&entry, nullptr);
      } else if (Module* module = compile(entry); module != nullptr && !entry.program.empty()) {
        programs.emplace_back(&entry, module);
      }
    }
    await_jobs(0);
    for (const auto& program : programs) {
      attempt(program.first->shown, [&] { start_program(*program.first, program.second); });
    }
    await_jobs(0);
    if (failed_.size() > 1) fmt::print(stderr, "These failed: {}\n", fmt::join(failed_, ", "));
    return failed_.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
  }

 private:
  struct Outcome {
    fs::path file;
    std::string c_key;
    bool has_failed = false;
    std::optional<CompiledModule> unwritten = {};  // it is only for a program
  };
  struct Job {
    std::string shown;
    Outcome* outcome;
    std::future<void> done;
  };

  // Each importer of a faulty module reports its errors anew.
  template <typename Action>
  bool expand(Action action) {
    const bool succeeded = detour(x_, nullptr, action);
    if (printed_.insert(session_.diagnostics.render(false)).second) session_.diagnostics.print();
    session_.diagnostics.withdraw(0);
    return succeeded;
  }

  template <typename Action>
  bool attempt(const std::string& shown, Action action) {
    try {
      action();
      return true;
    } catch (const std::runtime_error& error) {
      fmt::print(stderr, "jird: error: {}\n", error.what());
      failed_.insert(shown);
      return false;
    }
  }

  void start_job(const std::string& shown, Outcome* outcome, std::function<void()> work) {
    await_jobs(most_jobs() - 1);
    jobs_.push_back({shown, outcome, std::async(std::launch::async, std::move(work))});
  }

  void await_jobs(size_t kept) {
    for (; jobs_.size() > kept; jobs_.pop_front()) {
      Job& job = jobs_.front();
      const bool succeeded = attempt(job.shown, [&] { job.done.get(); });
      if (!succeeded && job.outcome != nullptr) job.outcome->has_failed = true;
    }
  }

  std::string planned_name(const fs::path& source) {
    LoadPath& load_path = x_.libraries.load_path();
    std::string id = load_path.declared_id(source);
    const bool has_package = load_path.package_of(source) != nullptr || id != source.stem();
    return has_package || !plan_.is_local(source) ? id : plan_.name_by_place(source);
  }

  // The sources answer to their names, so that nothing is built from what an earlier run installed.
  void list_entries() {
    LoadPath& load_path = x_.libraries.load_path();
    if (!plan_.prefix.empty()) load_path.add_root({plan_.source_dir, nullptr, plan_.prefix});
    build_.is_forced = plan_.is_forced;
    for (const BuildEntry& entry : plan_.entries) {
      if (entry.is_copy) continue;
      entries_.emplace(entry.file, &entry);
      ModuleBuild::Listed& listed = build_.listed[entry.file];
      listed.name = planned_name(entry.file);
      load_path.add_name(listed.name, entry.file);
      for (const auto part : {&COptions::compiler, &COptions::linker}) {
        if (listed.c_options.*part != entry.c_options.*part)
          listed.c_options.*part += entry.c_options.*part;
      }
    }
  }

  std::string name_of(Module& module) {
    const Interfaces::Request found = interfaces_.request_for(module);
    if (found.is_installed || interfaces_.is_restored(module)) return found.compiled->name;
    return module.is_gerbil ? planned_name(module.path) : module.id;
  }

  Module* compile(const BuildEntry& entry) {
    build_.other_c_options = entry.c_options;
    Module* module = nullptr;
    if (!expand([&] { module = &x_.libraries.load_file(entry.file, nullptr); })) {
      failed_.insert(entry.shown);
      module = nullptr;
    }
    // Compiling one loads more of jird's own.
    for (Module* each : std::vector(x_.libraries.modules())) {
      if (each->is_stdlib || each->path.empty() || outcomes_.contains(each)) continue;
      Outcome& outcome = outcomes_[each];
      const auto listed = entries_.find(each->path);
      const BuildEntry* own = listed != entries_.end() ? listed->second : nullptr;
      outcome.has_failed = !attempt(own != nullptr ? own->shown : entry.shown,
                                    [&] { install(*each, own, entry.is_only_a_program, outcome); });
    }
    return module;
  }

  void install(Module& module, const BuildEntry* entry, bool is_for_program, Outcome& outcome) {
    const Interfaces::Request found = interfaces_.request_for(module);
    const bool is_reused = entry == nullptr && interfaces_.is_restored(module);
    if (is_reused && (found.is_installed || is_for_program ||
                      found.compiled->library_folder() != plan_.library_dir)) {
      outcome = {found.compiled->file, found.compiled->c_key};
      return;
    }
    CompiledModule compiled =
        interfaces_.compile(module, [&](Module& each) { return name_of(each); });
    compiled.file = outcome.file = plan_.place_of(compiled.name).concat(kCompiledExtension);
    if (const auto [other, is_new] = sources_.emplace(compiled.name, module.path); !is_new) {
      throw std::runtime_error(fmt::format(
          "{} and {} would both be installed as :{}; a gerbil.pkg would tell them apart",
          other->second.string(), compiled.path, compiled.name));
    }
    x_.libraries.load_path().add_name(compiled.name,
                                      found.is_installed ? found.compiled->file : module.path);
    if (is_for_program) {
      outcome.unwritten = std::move(compiled);
      return;
    }

    const auto old = read_compiled_module(compiled.file);
    describe_build(compiled, entry, found.compiled.get());
    const bool is_native = !plan_.stops_before_clang;
    compiled.c_key = outcome.c_key = is_native ? c_key_of(module, plan_) : "";
    compiled.native_flags = is_reused ? found.compiled->native_flags : native_flags_of(plan_);
    compiled.native_hash = hash_of_file(compiled.native_file());
    if (old) compiled.c_objects = old->c_objects;
    if (old && old->bytes() == compiled.bytes() && !(entry != nullptr && plan_.is_forced) &&
        !(is_native && compiled.native_hash.empty())) {
      return;
    }
    if (entry != nullptr) plan_.announce("compile " + entry->shown);
    compiled.native_flags = native_flags_of(plan_);
    compiled.native_hash.clear();
    compiled.c_objects.clear();
    if (is_native) {
      start_job(entry != nullptr ? entry->shown : ':' + compiled.name, &outcome,
                prepare_native_code(session_, module, plan_, compiled));
    } else {
      fs::remove(compiled.native_file());
      publish_bytes(compiled.file, compiled.bytes());
    }
  }

  // A module that is only imported now keeps what an earlier build was told of it.
  static void describe_build(CompiledModule& compiled, const BuildEntry* entry,
                             const CompiledModule* earlier) {
    compiled.is_listed = entry != nullptr || (earlier != nullptr && earlier->is_listed);
    compiled.extra_inputs.clear();
    if (entry != nullptr) {
      for (const fs::path& input : entry->extra_inputs)
        compiled.extra_inputs.push_back(hashed_input(input));
    } else if (earlier != nullptr) {
      for (const auto& input : earlier->extra_inputs)
        compiled.extra_inputs.push_back(hashed_input(input.path));
    }
  }

  // Those of the user's, from `main` on.
  std::vector<const Outcome*> outcomes_reached(Module& main) {
    std::vector<Module*> modules{&main};
    std::vector<const Outcome*> reached;
    for (size_t i = 0; i < modules.size(); ++i) {
      reached.push_back(&outcomes_.at(modules[i]));
      for (Module* imported : interface::imported_files(*modules[i])) {
        if (outcomes_.contains(imported) && std::ranges::count(modules, imported) == 0) {
          modules.push_back(imported);
        }
      }
    }
    return reached;
  }

  // `main` is null for an R7RS program, which is no module.
  void start_program(const BuildEntry& entry, Module* main) {
    if (main == nullptr) {
      if (failed_.empty()) link_program(plan_, entry, entry.file, plan_.library_dir);
      return;
    }
    if (main->find_export(x_.store.name("main")) == nullptr) {
      throw std::runtime_error(
          fmt::format("{} does not export `main`, which an executable needs", entry.file.string()));
    }
    const std::vector<const Outcome*> reached = outcomes_reached(*main);
    if (std::ranges::any_of(reached, &Outcome::has_failed)) return;
    if (entry.is_only_a_program) {
      link_without_installing(entry, *reached.front());
      return;
    }

    const NotedProduct product(plan_, entry);
    const std::string key = program_key(entry, *main, reached);
    if (!plan_.is_forced && product.is_made_from(key)) return;
    plan_.announce(fmt::format("compile exe {} -> {}", entry.shown, entry.program.string()));
    fs::create_directories(entry.program.parent_path());
    start_job(entry.shown, nullptr, [this, &entry, product, key, file = reached.front()->file] {
      link_program(plan_, entry, file, plan_.library_dir);
      product.take_note(key);
    });
  }

  std::string program_key(const BuildEntry& entry, const Module& main,
                          const std::vector<const Outcome*>& reached) {
    const Cache cache;
    Toolchain toolchain =
        toolchain_for(Product::Executable, {}, cache, {.is_static = entry.is_static});
    toolchain.add_link_options(entry.c_options.linker);
    std::vector<std::string> parts{fmt::format("{} {}", main.stamp, kCompilerStamp),
                                   native_flags_of(plan_), toolchain.program_key({})};
    for (const Outcome* outcome : reached) parts.push_back(outcome->c_key);
    return digest(parts);
  }

  void link_without_installing(const BuildEntry& entry, const Outcome& main) {
    plan_.announce(fmt::format("compile exe {} -> {}", entry.shown, entry.program.string()));
    const TemporaryFolder folder(temporary_dir());
    const auto place_of = [&](const Outcome& outcome) {
      return outcome.unwritten ? folder.path() / outcome.file.lexically_relative(plan_.library_dir)
                               : outcome.file;
    };
    for (const auto& [module, outcome] : outcomes_) {
      if (outcome.unwritten) publish_bytes(place_of(outcome), outcome.unwritten->bytes());
    }
    link_program(plan_, entry, place_of(main), folder.path());
  }

  static SearchPath search_path_of(const BuildPlan& plan) {
    std::vector<std::string> folders = plan.load_path;
    folders.push_back(plan.library_dir);
    return search_path(folders);
  }

  const BuildPlan& plan_;
  Machine machine_;
  Session session_{machine_.vm(), search_path_of(plan_)};
  Expander& x_ = session_.frontend.expander();
  Interfaces& interfaces_ = session_.frontend.interfaces();
  ModuleBuild& build_ = x_.state<CompiledModules>().build.emplace();
  std::map<fs::path, const BuildEntry*> entries_;  // the first for each file
  std::map<std::string, fs::path> sources_;        // by name
  std::map<const Module*, Outcome> outcomes_;
  std::set<std::string> printed_;
  std::set<std::string> failed_;
  std::deque<Job> jobs_;
};

}  // namespace

int build_modules(const BuildPlan& plan) {
  return run_on_deep_stack([&] { return ModuleBuilder(plan).run(); });
}

}  // namespace jird
