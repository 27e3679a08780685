#include "backend/target_runtime.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "backend/files.h"
#include "frontend/compiler_stamp.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// What only `jird` itself uses, by the start of the path.
constexpr auto kNotOfEvaluator = std::to_array<std::string_view>(
    {"backend/c/", "backend/cache_entry", "backend/child_process", "backend/interruption",
     "backend/jobs", "backend/product", "backend/progress", "backend/sysroot", "backend/target",
     "backend/toolchain"});

// All that the runtime and its externals call of the C++ library, beside its headers. The first
// defines a macro for those, and so does error_category.cpp, which therefore stands alone.
constexpr auto kLibcxxSources = std::to_array<std::string_view>(
    {"memory", "algorithm", "charconv", "chrono", "exception", "functional", "hash", "new_helpers",
     "optional", "ryu/d2fixed", "ryu/d2s", "ryu/f2s", "stdexcept", "string", "system_error",
     "variant", "verbose_abort"});
constexpr auto kLibcxxabiSources = std::to_array<std::string_view>(
    {"abort_message", "cxa_aux_runtime", "cxa_default_handlers", "cxa_exception",
     "cxa_exception_storage", "cxa_guard", "cxa_handlers", "cxa_personality", "cxa_virtual",
     "fallback_malloc", "private_typeinfo", "stdlib_exception", "stdlib_new_delete",
     "stdlib_stdexcept", "stdlib_typeinfo"});

// In the order of their names.
std::set<fs::path> files_under(const fs::path& folder) {
  std::error_code error;
  const fs::recursive_directory_iterator walk(folder, error);
  if (error) throw_file_error("read", folder, error);
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : walk) {
    if (entry.is_regular_file()) files.insert(entry);
  }
  return files;
}

// Where zig keeps its libraries. Empty unless the lists above were made for this release of it.
fs::path known_zig_libraries(const Target& target) {
  const std::string settings = run_compiler({target.c_compiler.front(), "env"}, "to describe zig");
  constexpr std::string_view kField = ".lib_dir = \"";
  const size_t field = settings.find(kField);
  if (field == std::string::npos || settings.find(".version = \"0.15.") == std::string::npos) {
    return {};
  }
  const size_t start = field + kField.size();
  const fs::path folder = settings.substr(start, settings.find('"', start) - start);
  return fs::is_directory(folder) ? fs::absolute(folder) : "";
}

class RuntimePlan {
 public:
  RuntimePlan(const Target& target, fs::path source_dir, fs::path scratch_dir,
              std::vector<ObjectJob>& jobs)
      : target_(target),
        source_dir_(std::move(source_dir)),
        scratch_dir_(std::move(scratch_dir)),
        jobs_(jobs),
        runtime_files_(files_under(source_dir_ / "runtime")) {
    // By content, so that a new jird with the same runtime keeps the objects.
    std::vector<std::string> parts{target.identity()};
    for (const fs::path& file : runtime_files_) parts.push_back(read_whole_file(file));
    for (const char* file :
         {"generated/unicode_tables.inc", "generated/version.h", "vendor/boost/version.hpp"}) {
      parts.push_back(read_whole_file(source_dir_ / file));
    }
    runtime_version_ = digest(parts);
  }

  void add_runtime(bool has_gmp) {
    std::map<std::string, std::vector<fs::path>> folders;
    for (const fs::path& file : runtime_files_) {
      const std::string name = name_of(file);
      if (file.extension() != ".cpp" || name.starts_with("runtime/external/") ||
          is_for_evaluator(name) || file.stem() == (has_gmp ? "limbs_boost" : "limbs_gmp")) {
        continue;
      }
      // Boost's headers take as long as a folder.
      folders[file.stem() == "limbs_boost" ? name : name_of(file.parent_path())].push_back(file);
    }
    for (const auto& [folder, files] : folders)
      add(folder, files, runtime_flags(), runtime_version_);
  }

  void add_external(const std::string& name) {
    const fs::path file = source_dir_ / "runtime/external" / (name + ".cpp");
    add(name_of(file), {file}, common_flags(), runtime_version_);
  }

  void add_evaluator() {
    for (const fs::path& file : runtime_files_) {
      if (file.extension() == ".cpp" && is_for_evaluator(name_of(file))) {
        const bool throws = file.stem() == "prim_table";
        add(name_of(file), {file}, throws ? common_flags() : runtime_flags(), runtime_version_);
      }
    }
    std::map<std::string, std::vector<fs::path>> units;
    for (const char* layer : {"frontend", "middle", "backend", "generated"}) {
      for (const fs::path& file : files_under(source_dir_ / layer)) {
        const std::string name = name_of(file);
        const auto has_it = [&](std::string_view start) { return name.starts_with(start); };
        if (file.extension() != ".cpp" || std::ranges::any_of(kNotOfEvaluator, has_it)) continue;
        units[name_of(file.parent_path())].push_back(file);
      }
    }
    Command flags = common_flags();
    append(flags, {"-O1", "-DFMT_HEADER_ONLY", "-DXXH_INLINE_ALL", "-DJIRD_WITHOUT_ZSTD"});
    const std::string version = fmt::format("{} {}", runtime_version_, kCompilerStamp);
    for (const auto& [name, files] : units) add(name, files, flags, version);
  }

  // Zig would take a minute to build the whole of its C++ library.
  void add_part_of_libcxx(const fs::path& zig_dir) {
    const auto add_part = [&](const char* unit, const char* library,
                              std::span<const std::string_view> names) {
      std::vector<fs::path> files;
      for (const std::string_view name : names) {
        files.push_back(zig_dir / library / "src" / std::string(name).append(".cpp"));
      }
      add(unit, files,
          {"-std=c++23", "-D_LIBCPP_BUILDING_LIBRARY", "-D_LIBCXXABI_BUILDING_LIBRARY",
           "-DLIBCXX_BUILDING_LIBCXXABI", "-DLIBCXXABI_NON_DEMANGLING_TERMINATE",
           "-DLIBC_NAMESPACE=__llvm_libc_common_utils", "-I", zig_dir / "libcxx/src", "-I",
           zig_dir / "libcxx/libc"},
          target_.identity());
    };
    add_part("error-category", "libcxx", std::array{std::string_view("error_category")});
    add_part("libcxx", "libcxx", kLibcxxSources);
    add_part("libcxxabi", "libcxxabi", kLibcxxabiSources);
  }

 private:
  static bool is_for_evaluator(std::string_view name) {
    return name.starts_with("runtime/bytecode/") || name == "runtime/prim_table.cpp";
  }

  [[nodiscard]] std::string name_of(const fs::path& file) const {
    return file.lexically_relative(source_dir_);
  }

  [[nodiscard]] Command common_flags() const {
    // `char` is unsigned on AArch64, and the sources are tested with the other kind.
    return {"-std=c++20",
            "-fsigned-char",
            "-ffp-contract=off",
            "-I",
            source_dir_,
            "-I",
            source_dir_ / "generated",
            "-isystem",
            source_dir_ / "vendor",
            "-include",
            source_dir_ / "generated/version.h"};
  }

  [[nodiscard]] Command runtime_flags() const {
    Command flags = common_flags();
    append(flags, {"-fno-exceptions", "-fno-rtti", "-fno-unwind-tables",
                   "-fno-asynchronous-unwind-tables"});
    if (!target_.platform.has_openssl) flags.emplace_back("-DJIRD_WITHOUT_OPENSSL");
    if (!target_.platform.has_sqlite) flags.emplace_back("-DJIRD_WITHOUT_SQLITE");
    if (!target_.platform.has_zlib) flags.emplace_back("-DJIRD_WITHOUT_ZLIB");
    return flags;
  }

  // Compiles the files as one translation unit, which takes a third of the time.
  void add(std::string name, const std::vector<fs::path>& files, const Command& flags,
           const std::string& version) {
    if (name.ends_with(".cpp")) name.resize(name.rfind('.'));
    std::ranges::replace(name, '/', '-');
    name.insert(0, "lib-");
    std::string text;
    size_t cost = 0;
    for (const fs::path& file : files) {
      text += fmt::format("#include \"{}\"\n", file.string());
      cost += fs::file_size(file);
    }
    Command command = target_.cxx_compiler;
    append(command, {"-O2", "-g0", "-w", "-ffunction-sections", "-fdata-sections"});
    append(command, target_.executable_code_flags());
    append(command, flags);
    const std::string key = digest(std::vector{version, text, digest(command)});
    const auto prepare = [command, text,
                          source = scratch_dir_ / (name + ".cpp")](const std::string& object) {
      write_whole_file(source, text);
      Command whole = command;
      append(whole, {"-c", source.filename(), "-o", object});
      return whole;
    };
    jobs_.push_back({name, key, cost, prepare});
  }

  const Target& target_;
  fs::path source_dir_;
  fs::path scratch_dir_;
  std::vector<ObjectJob>& jobs_;
  std::set<fs::path> runtime_files_;
  std::string runtime_version_;
};

}  // namespace

TargetRuntime::TargetRuntime(const Target& target, const fs::path& source_dir, Product product,
                             const std::set<std::string>& externals, const fs::path& scratch_dir) {
  RuntimePlan plan(target, source_dir, scratch_dir, jobs);
  for (const std::string& name : externals) {
    plan.add_external(name);
    for (fs::path& file : target.libraries_for(name)) libraries.push_back(std::move(file));
  }
  const fs::path gmp =
      target.sysroot.has_header("gmp.h") ? target.sysroot.library("gmp", true) : "";
  if (!gmp.empty()) libraries.push_back(gmp);
  plan.add_runtime(!gmp.empty());
  const bool is_hosted = product == Product::HostedExecutable;
  if (is_hosted) plan.add_evaluator();
  if (!target.uses_zig) return;
  if (const fs::path zig_dir = is_hosted ? "" : known_zig_libraries(target); zig_dir.empty()) {
    link_flags = {"-lc++"};
  } else {
    plan.add_part_of_libcxx(zig_dir);
    link_flags = {"-lunwind"};
  }
}

}  // namespace jird
