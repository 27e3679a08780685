// Expands each module once, in one session, while clang works on the earlier ones.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backend/interruption.h"
#include "driver/cache.h"
#include "driver/gerbil/native_code.h"
#include "driver/gerbil/products.h"
#include "driver/gerbil/programs.h"
#include "driver/installation.h"
#include "frontend/deep_stack.h"
#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/detour.h"
#include "frontend/libraries/file_kinds.h"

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
        jobs_.attempt(entry.shown, [&] { install_copy(plan_, entry); });
      } else if (entry.is_only_a_program && !is_gerbil_source(entry.file)) {
        programs.emplace_back(&entry, nullptr);
      } else if (Module* module = compile(entry); module != nullptr && !entry.program.empty()) {
        programs.emplace_back(&entry, module);
      }
    }
    jobs_.finish();
    for (const auto& program : programs) {
      jobs_.attempt(program.first->shown, [&] { make_program(*program.first, program.second); });
    }
    jobs_.finish();
    const std::set<std::string>& failed = jobs_.failed();
    if (failed.size() > 1) fmt::print(stderr, "These failed: {}\n", fmt::join(failed, ", "));
    return failed.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
  }

 private:
  // Each importer of a faulty module reports its errors anew.
  template <typename Action>
  bool expand(Action action) {
    const bool succeeded = detour(x_, nullptr, action);
    if (printed_.insert(session_.diagnostics.render(false)).second) session_.diagnostics.print();
    session_.diagnostics.withdraw(0);
    return succeeded;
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
      jobs_.add_failure(entry.shown);
      module = nullptr;
    }
    // Compiling one loads more of jird's own.
    for (Module* each : std::vector(x_.libraries.modules())) {
      if (each->is_stdlib || each->path.empty() || outcomes_.contains(each)) continue;
      BuiltModule& outcome = outcomes_[each];
      const auto listed = entries_.find(each->path);
      const BuildEntry* own = listed != entries_.end() ? listed->second : nullptr;
      outcome.has_failed = !jobs_.attempt(own != nullptr ? own->shown : entry.shown, [&] {
        install(*each, own, entry.is_only_a_program, outcome);
      });
    }
    return module;
  }

  void install(Module& module, const BuildEntry* entry, bool is_for_program, BuiltModule& outcome) {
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
      jobs_.start(entry != nullptr ? entry->shown : ':' + compiled.name, &outcome.has_failed,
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

  void make_program(const BuildEntry& entry, Module* main) {
    if (main != nullptr && main->find_export(x_.store.name("main")) == nullptr) {
      throw std::runtime_error(
          fmt::format("{} does not export `main`, which an executable needs", entry.file.string()));
    }
    start_program(plan_, entry, main, outcomes_, jobs_);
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
  BuiltModules outcomes_;
  std::set<std::string> printed_;
  BuildJobs jobs_;
};

}  // namespace

int build_modules(const BuildPlan& plan) {
  // A fault here would otherwise be reported for each module.
  if (!plan.stops_before_clang) Cache().prune_if_due();
  return run_on_deep_stack([&] {
    std::optional<ModuleBuilder> builder;
    {
      // The machine then leaves Ctrl-C alone. It would end the process only after a moment, in
      // which another job may have begun to write.
      const DeferredSignals deferred;
      builder.emplace(plan);
    }
    return builder->run();
  });
}

}  // namespace jird
