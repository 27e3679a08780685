#include "backend/toolchain.h"

#include <fmt/core.h>

#include <cstdlib>
#include <set>
#include <stdexcept>
#include <vector>

#include "backend/files.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

using Arguments = std::vector<std::string>;

Arguments compile_flags(const CUnit& unit, Product product, const ToolchainOptions& options) {
  Arguments flags{
      "-std=gnu11", unit.optimize ? "-O2" : "-O0", "-fno-inline", "-fno-strict-aliasing", "-fwrapv",
      "-ffp-contract=off", "-fno-math-errno",
      product == Product::SharedObject ? "-fPIC" : "-fno-pie",
      // Lazy binding would lose registers. Elsewhere the runtime's addresses are constants.
      product == Product::SharedObject ? "-fno-plt" : "-fplt", "-fno-stack-protector",
      "-fomit-frame-pointer", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables",
      "-fno-slp-vectorize", "-fno-unroll-loops", "-w",
      // Or else an addition is done before its operands are tested, and its overflow flag saved.
      "-mllvm", "-bonus-inst-threshold=0",
      // Calls and returns look alike, and sharing their code costs a jump and its own prediction.
      "-mllvm", "-simplifycfg-sink-common=false", "-mllvm", "-simplifycfg-hoist-common=false",
      "-mllvm", "-enable-tail-merge=false",
#if defined(__x86_64__)
      // Or else a chain of comparisons is computed in full before it branches.
      "-mllvm",
      "--x86-br-merging-base-cost=-1",  // distcc would take one dash for the option -x
#endif
  };
  if (options.has_debug_info) flags.insert(flags.end(), {"-g", "-fasynchronous-unwind-tables"});
  return flags;
}

Arguments link_flags(Product product, const fs::path& external_dir,
                     const ToolchainOptions& options) {
  if (product == Product::Object) return {"-fuse-ld=lld", "-no-pie", "-nostdlib", "-r"};
  if (product == Product::SharedObject)
    return {"-fuse-ld=lld", "-nostdlib", "-shared", "-Wl,-Bsymbolic"};
  if (product == Product::ForeignLibrary)
    return {"-fuse-ld=lld", "-shared", "-Wl,-Bsymbolic", "-lm"};
  // Shared libstdc++ and GMP would double a small program's start-up time.
  Arguments flags{"--driver-mode=g++", "-no-pie",           "-fuse-ld=lld",  "-Wl,--gc-sections",
                  "-Wl,--as-needed",   "-static-libstdc++", "-static-libgcc"};
  if (options.is_static) flags.emplace_back("-static");
  if (product == Product::HostedExecutable) {
    if (!options.has_debug_info) flags.emplace_back("-s");
    flags.insert(flags.end(), {"-pthread", "-Xlinker", "--export-dynamic-symbol-list", "-Xlinker",
                               external_dir / "exports.list"});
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
  fs::path clang = name.has_parent_path() ? name : find_program(name);
  std::error_code ignored;
  if (!fs::is_regular_file(clang, ignored)) {
    throw std::runtime_error(fmt::format(
        "clang could not be found: there is no {}\nInstall it, or set JIRD_CLANG to its path.",
        name.string()));
  }
  return clang;
}

}  // namespace

Toolchain::Toolchain(const fs::path& support_dir, Product product,
                     const std::set<std::string>& externals, const ToolchainOptions& options)
    : options_(options),
      clang_(find_clang()),
      include_dir_(support_dir / "include"),
      external_dir_(support_dir / "external"),
      product_(product),
      link_flags_(link_flags(product, external_dir_, options)),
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

void Toolchain::set_place(const fs::path& place) {
  const fs::path way = external_dir_.lexically_relative(place.parent_path());
  link_flags_.push_back("-Wl,-rpath,$ORIGIN/" + way.string());
}

std::string Toolchain::object_key(const CUnit& unit) const {
  Arguments parts = compile_flags(unit, product_, options_);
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

Command Toolchain::compile_command(const CUnit& unit, const fs::path& source,
                                   const fs::path& object) const {
  Command command = compile_flags(unit, product_, options_);
  command.insert(command.begin(), clang_);
  command.insert(command.end(), {"-fno-temp-file", "-fno-crash-diagnostics", "-I", include_dir_,
                                 "--driver-mode=gcc", "-c", source, "-o", object});
  return command;
}

Command Toolchain::link_command(std::span<const fs::path> objects, const fs::path& product) const {
  Command command{clang_};
  command.insert(command.end(), objects.begin(), objects.end());
  command.insert(command.end(), foreign_objects_.begin(), foreign_objects_.end());
  command.insert(command.end(), linked_files_.begin(), linked_files_.end());
  command.insert(command.end(), {"-o", product});
  command.insert(command.end(), link_flags_.begin(), link_flags_.end());
  return command;
}

}  // namespace jird
