#include "backend/toolchain.h"

#include <fmt/core.h>
#include <sched.h>
#include <sys/wait.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <future>
#include <iterator>
#include <mutex>
#include <set>
#include <stdexcept>
#include <vector>

#define BOOST_PROCESS_USE_STD_FS
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>

#include "backend/files.h"

namespace jird {
namespace {

namespace fs = std::filesystem;
namespace process = boost::process;

using Arguments = std::vector<std::string>;

Arguments compile_flags(const CUnit& unit, Product product) {
  return {
      "-std=gnu11",
      unit.optimize ? "-O2" : "-O0",
      "-fno-inline",
      "-fno-strict-aliasing",
      "-fwrapv",
      "-ffp-contract=off",
      "-fno-math-errno",
      product == Product::SharedObject ? "-fPIC" : "-fno-pie",
      // Lazy binding would lose registers. Elsewhere the runtime's addresses are constants.
      product == Product::SharedObject ? "-fno-plt" : "-fplt",
      "-fno-stack-protector",
      "-fomit-frame-pointer",
      "-fno-asynchronous-unwind-tables",
      "-fno-unwind-tables",
      "-fno-slp-vectorize",
      "-fno-unroll-loops",
      "-w",
      // Or else an addition is done before its operands are tested, and its overflow flag saved.
      "-mllvm",
      "-bonus-inst-threshold=0",
      // Calls and returns look alike, and sharing their code costs a jump and its own prediction.
      "-mllvm",
      "-simplifycfg-sink-common=false",
      "-mllvm",
      "-simplifycfg-hoist-common=false",
      "-mllvm",
      "-enable-tail-merge=false",
#if defined(__x86_64__)
      // Or else a chain of comparisons is computed in full before it branches.
      "-mllvm",
      "-x86-br-merging-base-cost=-1",
#endif
  };
}

Arguments link_flags(Product product, const fs::path& external_dir) {
  if (product == Product::Object) return {"-fuse-ld=lld", "-no-pie", "-nostdlib", "-r"};
  if (product == Product::SharedObject)
    return {"-fuse-ld=lld", "-nostdlib", "-shared", "-Wl,-Bsymbolic"};
  if (product == Product::ForeignLibrary)
    return {"-fuse-ld=lld", "-shared", "-Wl,-Bsymbolic", "-lm"};
  // Shared libstdc++ and GMP would double a small program's start-up time.
  Arguments flags{"--driver-mode=g++", "-no-pie",           "-fuse-ld=lld",  "-Wl,--gc-sections",
                  "-Wl,--as-needed",   "-static-libstdc++", "-static-libgcc"};
  if (product == Product::HostedExecutable) {
    flags.insert(flags.end(), {"-pthread", "-s", "-Xlinker", "--export-dynamic-symbol-list",
                               "-Xlinker", external_dir / "exports.list"});
  }
  return flags;
}

std::vector<fs::path> files_to_link(const fs::path& support_dir, Product product) {
  if (product != Product::Executable && product != Product::HostedExecutable) return {};
  std::vector<fs::path> files{support_dir / "libjird_runtime.a", JIRD_GMP_LIBRARY};
  if (product == Product::Executable) return files;
  if (!fs::exists(support_dir / "prelude.o")) {
    throw std::runtime_error(
        "this program carries the evaluator, which needs the native prelude: run `make stage1`");
  }
  for (const char* name : {"prelude.o", "libjird_backend.a", "libjird_middle.a",
                           "libjird_frontend.a", "libjird_prim_table.a"}) {
    files.push_back(support_dir / name);
  }
  files.insert(files.end(), {JIRD_ZSTD_LIBRARY, JIRD_XXHASH_LIBRARY});
  return files;
}

fs::path find_clang() {
  const char* chosen = std::getenv("JIRD_CLANG");
  const fs::path name = chosen != nullptr && *chosen != '\0' ? chosen : JIRD_DEFAULT_CLANG;
  fs::path clang = name.has_parent_path() ? name : process::search_path(name);
  std::error_code ignored;
  if (!fs::is_regular_file(clang, ignored)) {
    throw std::runtime_error(fmt::format(
        "clang could not be found: there is no {}\nInstall it, or set JIRD_CLANG to its path.",
        name.string()));
  }
  return clang;
}

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Starts jobs in order. After a failure it starts no more, waits for the rest, and rethrows.
void run_in_parallel(size_t count, const std::function<void(size_t)>& job) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) job(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min(count, usable_cores()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
}

}  // namespace

Toolchain::Toolchain(const fs::path& support_dir, Product product,
                     const std::set<std::string>& externals)
    : clang_(find_clang()),
      include_dir_(support_dir / "include"),
      external_dir_(support_dir / "external"),
      product_(product),
      link_flags_(link_flags(product, external_dir_)),
      linked_files_(files_to_link(support_dir, product)) {
  const bool is_shared = product == Product::SharedObject;
  for (const std::string& name : externals) {
    linked_files_.push_back(external_dir_ / ("libjird_" + name + (is_shared ? ".so" : ".a")));
    if (!is_shared) link_flags_.push_back('@' + (external_dir_ / (name + ".flags")).string());
  }

  const fs::path abi_dir = include_dir_ / "runtime/abi";
  std::error_code error;
  const std::set<fs::path> headers(fs::directory_iterator(abi_dir, error), {});
  if (error) throw_file_error("read", abi_dir, error);
  Arguments parts{stamp(clang_)};
  for (const fs::path& header : headers) parts.push_back(read_whole_file(header));
  identity_ = digest(parts);
}

void Toolchain::run_clang(const Arguments& arguments, std::string_view task) const {
  // A child that inherited the open end of another's pipe would keep its reader waiting.
  static std::mutex spawning;
  std::unique_lock lock(spawning);
  process::ipstream output;
  std::error_code error;
  process::child child(process::exe = clang_.string(), process::args = arguments,
                       process::std_in<process::null, (process::std_out & process::std_err)> output,
                       error);
  lock.unlock();
  if (error) {
    throw std::runtime_error(
        fmt::format("clang could not be started: {}: {}", clang_.string(), error.message()));
  }

  std::string words(std::istreambuf_iterator<char>(output), {});
  child.wait();
  const int status = child.native_exit_code();
  if (status == 0) return;
  if (words.ends_with('\n')) words.pop_back();
  const std::string ending = WIFSIGNALED(status)
                                 ? fmt::format("it was killed by signal {} ({})", WTERMSIG(status),
                                               strsignal(WTERMSIG(status)))
                                 : fmt::format("it ended with status {}", WEXITSTATUS(status));
  throw std::runtime_error(
      fmt::format("clang failed {}: {}{}{}", task, ending, words.empty() ? "" : "\n", words));
}

void Toolchain::set_place(const fs::path& place) {
  const fs::path way = external_dir_.lexically_relative(place.parent_path());
  link_flags_.push_back("-Wl,-rpath,$ORIGIN/" + way.string());
}

std::string Toolchain::object_key(const CUnit& unit) const {
  Arguments parts = compile_flags(unit, product_);
  parts.insert(parts.end(), {identity_, unit.name, digest(unit.text)});
  return digest(parts);
}

std::string Toolchain::program_key(std::span<const CUnit> units) const {
  Arguments parts = link_flags_;
  parts.push_back(linked_stamps_);
  for (const fs::path& file : linked_files_) parts.push_back(stamp(file));
  for (const CUnit& unit : units) parts.push_back(object_key(unit));
  return digest(parts);
}

void Toolchain::compile(const CUnit& unit, const fs::path& object,
                        const fs::path& scratch_dir) const {
  const fs::path source = scratch_dir / (unit.name + ".c");
  const fs::path unfinished = scratch_dir / (unit.name + ".o");
  write_whole_file(source, unit.text);
  Arguments arguments = compile_flags(unit, product_);
  arguments.insert(arguments.end(), {"-fno-temp-file", "-fno-crash-diagnostics", "-I", include_dir_,
                                     "-c", "-x", "c", source, "-o", unfinished});
  run_clang(arguments, fmt::format("to compile {}.c", unit.name));
  fs::rename(unfinished, object);
}

fs::path Toolchain::build(std::span<const CUnit> units, const fs::path& object_dir,
                          const fs::path& scratch_dir) const {
  struct Job {
    const CUnit* unit;
    fs::path object;
  };
  std::vector<Job> jobs;
  Arguments arguments;
  for (const CUnit& unit : units) {
    const fs::path object = object_dir / (object_key(unit) + ".o");
    arguments.push_back(object);
    if (!mark_used(object)) jobs.push_back({&unit, object});
  }

  // The slowest first, so that the cores finish together.
  std::ranges::sort(jobs, std::greater(), [](const Job& job) {
    constexpr size_t kOptimizerCost = 3;
    return job.unit->text.size() * (job.unit->optimize ? kOptimizerCost : 1);
  });
  run_in_parallel(jobs.size(),
                  [&](size_t i) { compile(*jobs[i].unit, jobs[i].object, scratch_dir); });

  fs::path product = scratch_dir / "program";
  arguments.insert(arguments.end(), linked_files_.begin(), linked_files_.end());
  arguments.insert(arguments.end(), {"-o", product});
  std::ranges::copy(link_flags_, std::back_inserter(arguments));
  run_clang(arguments, "to link the program");
  return product;
}

}  // namespace jird
