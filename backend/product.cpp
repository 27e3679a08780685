#include "backend/product.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "backend/files.h"
#include "backend/jobs.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

struct Job {
  const CUnit* unit;
  fs::path object;
};

void compile(const Toolchain& toolchain, const Job& job, const fs::path& scratch_dir) {
  const fs::path source = scratch_dir / (job.unit->name + ".c");
  const fs::path unfinished = scratch_dir / (job.unit->name + ".o");
  write_whole_file(source, job.unit->text);
  run_compiler(toolchain.compile_command(*job.unit, source, unfinished),
               "to compile " + source.filename().string());
  fs::rename(unfinished, job.object);
}

}  // namespace

fs::path build_product(const Toolchain& toolchain, std::span<const CUnit> units,
                       const fs::path& object_dir, const fs::path& scratch_dir) {
  std::vector<Job> jobs;
  std::vector<fs::path> objects;
  for (const CUnit& unit : units) {
    objects.push_back(object_dir / (toolchain.object_key(unit) + ".o"));
    if (!mark_used(objects.back())) jobs.push_back({&unit, objects.back()});
  }

  // The slowest first, so that the cores finish together.
  std::ranges::sort(jobs, std::greater(), [](const Job& job) {
    constexpr size_t kOptimizerCost = 3;
    return job.unit->text.size() * (job.unit->optimize ? kOptimizerCost : 1);
  });
  run_in_parallel(jobs.size(), [&](size_t i) { compile(toolchain, jobs[i], scratch_dir); });

  fs::path product = scratch_dir / "program";
  run_compiler(toolchain.link_command(objects, product), "to link the program");
  return product;
}

}  // namespace jird
