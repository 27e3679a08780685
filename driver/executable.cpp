#include "driver/executable.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstdlib>
#include <utility>
#include <vector>

#include "backend/c/debug_info.h"
#include "backend/cache_entry.h"
#include "backend/files.h"
#include "backend/product.h"
#include "backend/progress.h"
#include "driver/cache.h"
#include "driver/foreign_code.h"
#include "driver/stopwatch.h"
#include "frontend/deep_stack.h"
#include "frontend/interface/bytes.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// A *summary* is a program whose units are replaced by one that holds their digest. It is enough to
// find the executable, and is kept under the fingerprint of the source.
CProgram summary_of(const CProgram& c) {
  std::vector<std::string> parts;
  parts.reserve(c.units.size());
  for (const CUnit& unit : c.units) {
    parts.push_back(fmt::format("{} {} {}", unit.name, unit.optimize, digest(unit.text)));
  }
  return {c.product, {{"summary", digest(parts), true}}, c.externals};
}

std::string encode_summary(const CProgram& summary) {
  interface::ByteWriter out;
  out.number(summary.product);
  out.text(summary.units[0].text);
  out.number(summary.externals.libraries.size());
  for (const std::string& library : summary.externals.libraries) out.text(library);
  out.number(summary.externals.code.size());
  for (const auto& [text, file, cc_options, ld_options] : summary.externals.code) {
    for (const std::string& part : {text, file, cc_options, ld_options}) out.text(part);
  }
  return out.bytes;
}

CProgram decode_summary(const std::string& bytes) {
  interface::ByteReader in(bytes);
  const auto text = [&] { return std::string(in.text()); };
  CProgram summary{in.number<Product>(), {{"summary", text(), true}}, {}};
  for (size_t count = in.number(); count > 0; --count) summary.externals.libraries.insert(text());
  for (size_t count = in.number(); count > 0; --count) {
    summary.externals.code.push_back({text(), text(), text(), text()});
  }
  return summary;
}

class ExecutableBuild {
 public:
  explicit ExecutableBuild(const Request& request) : request_(request) {}

  std::optional<Executable> run() {
    const ProgressLine progress;
    if (!with_compilation(request_, [&](Compilation& compilation) { translate(compilation); })) {
      return std::nullopt;
    }
    if (!executable_) build();
    return std::move(executable_);
  }

 private:
  // The frontend has run in any case, so warnings repeat, and macros may depend on anything.
  void translate(Compilation& compilation) {
    if (const std::optional<std::string> fingerprint = compilation.fingerprint()) {
      const ToolchainOptions& options = request_.toolchain;
      summary_name_ =
          digest(fmt::format("{} {} {}", *fingerprint, options.target, options.has_debug_info)) +
          ".sum";
    }
    if (!summary_name_.empty() && !request_.passes.shows_times && !cache_dir().empty()) {
      if (const std::optional<std::string> bytes = load_entry(cache_dir() / summary_name_)) {
        const Cache cache;
        const CProgram summary = decode_summary(*bytes);
        look_up(cache.dir() / toolchain(summary, cache).program_key(summary.units));
        if (executable_) return cache.prune_if_due();
      }
    }
    show_progress("Optimizing");
    compilation.run_passes();
    c_ = compilation.emit_c();
  }

  void build() {
    Stopwatch stopwatch(request_.passes.shows_times);
    const Cache cache;
    const CProgram summary = summary_of(c_);
    const Toolchain tools = toolchain(summary, cache);
    const fs::path entry = cache.dir() / tools.program_key(summary.units);
    look_up(entry);
    if (!executable_) {
      const fs::path product = build_product(tools, c_.units, cache.dir(), cache.scratch_dir());
      executable_ = {read_whole_file(product), entry};
      if (request_.toolchain.has_debug_info) c::reveal_scheme_names(executable_->bytes);
      store_entry(entry, executable_->bytes);
    }
    if (!summary_name_.empty()) {
      store_entry(cache.dir() / summary_name_, encode_summary(summary));
    }
    stopwatch.end_step("clang");
    cache.prune_if_due();
  }

  [[nodiscard]] Toolchain toolchain(const CProgram& c, const Cache& cache) const {
    return toolchain_for(c.product, c.externals, cache, request_.toolchain);
  }

  void look_up(const fs::path& entry) {
    if (std::optional<std::string> bytes = load_entry(entry)) {
      executable_ = {std::move(*bytes), entry};
    }
  }

  const Request& request_;
  std::string summary_name_;  // empty if the source has no fingerprint
  CProgram c_;
  std::optional<Executable> executable_;
};

}  // namespace

bool with_compilation(const Request& request, const std::function<void(Compilation&)>& use) {
  const CompileOptions options{
      .library_dirs = request.library_dirs,
      .optimize = request.optimize,
      .warnings_are_errors = request.warnings_are_errors,
      .passes = request.passes,
      .has_lines = request.toolchain.has_debug_info,
      .toolchain = request.toolchain,
  };
  const int status = run_on_deep_stack([&] {
    Compilation compilation(options);
    if (!compilation.load(request.file)) return EXIT_FAILURE;
    use(compilation);
    return EXIT_SUCCESS;
  });
  return status == EXIT_SUCCESS;
}

std::optional<Executable> make_executable(const Request& request) {
  return ExecutableBuild(request).run();
}

int open_executable(const Executable& executable) {
  int descriptor = open(executable.entry.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor >= 0) return descriptor;
  const TemporaryFolder folder(temporary_dir());
  const fs::path copy = folder.path() / "program";
  write_whole_file(copy, executable.bytes, fs::perms::owner_all);
  descriptor = open(copy.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_file_error("read", copy);
  return descriptor;
}

}  // namespace jird
