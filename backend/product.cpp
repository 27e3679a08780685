#include "backend/product.h"

#include <algorithm>
#include <optional>

#include "backend/cache_entry.h"
#include "backend/files.h"
#include "backend/jobs.h"
#include "backend/progress.h"

namespace jird {

namespace fs = std::filesystem;

std::vector<fs::path> make_objects(std::span<const ObjectJob> jobs, const fs::path& object_dir,
                                   const fs::path& scratch_dir, std::string_view activity) {
  const auto entry_of = [&](const ObjectJob& job) { return object_dir / (job.key + ".o"); };
  const auto object_of = [&](const ObjectJob& job) { return scratch_dir / (job.name + ".o"); };
  // The linker gets a copy, since another build may prune the cache.
  const auto fetch = [&](const ObjectJob& job) {
    const std::optional<std::string> bytes = load_entry(entry_of(job));
    if (bytes) write_whole_file(object_of(job), *bytes);
    return bytes.has_value();
  };
  std::vector<fs::path> objects;
  std::vector<const ObjectJob*> missing;
  for (const ObjectJob& job : jobs) {
    objects.push_back(object_of(job));
    if (!fetch(job)) missing.push_back(&job);
  }

  const auto compile = [&](size_t index) {
    const ObjectJob& job = *missing[index];
    // Another build may have made it by now.
    if (fetch(job)) return;
    run_compiler(with_launcher(job.prepare(job.name + ".o")), "to compile " + job.name,
                 scratch_dir);
    store_entry(entry_of(job), read_whole_file(object_of(job)));
  };
  // The slowest first, so that the cores finish together.
  std::ranges::sort(missing, std::greater(), &ObjectJob::cost);
  run_in_parallel(missing.size(), compile, activity);
  return objects;
}

fs::path build_product(const Toolchain& toolchain, std::span<const CUnit> units,
                       const fs::path& object_dir, const fs::path& scratch_dir) {
  constexpr size_t kOptimizerCost = 3;
  std::vector<ObjectJob> jobs;
  for (const CUnit& unit : units) {
    const auto prepare = [&](const std::string& object) {
      write_whole_file(scratch_dir / (unit.name + ".c"), unit.text);
      return toolchain.compile_command(unit, unit.name + ".c", object);
    };
    jobs.push_back({unit.name, toolchain.object_key(unit),
                    unit.text.size() * (unit.optimize ? kOptimizerCost : 1), prepare});
  }
  const std::vector<fs::path> objects = make_objects(jobs, object_dir, scratch_dir);
  show_progress("Linking");
  fs::path product = scratch_dir / "program";
  run_compiler(toolchain.link_command(objects, product), "to link the program");
  return product;
}

}  // namespace jird
