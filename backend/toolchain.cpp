#include "backend/toolchain.h"

#include <set>
#include <stdexcept>
#include <vector>

#include "backend/files.h"
#include "backend/product.h"
#include "backend/target_runtime.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

bool is_executable(Product product) {
  return product == Product::Executable || product == Product::HostedExecutable;
}

Command tuning_flags(const Target& target) {
  Command options{
      // Or else an addition is done before its operands are tested, and its overflow flag saved.
      "-bonus-inst-threshold=0",
      // Calls and returns look alike, and sharing their code costs a jump and its own prediction.
      "-simplifycfg-sink-common=false",
      "-simplifycfg-hoist-common=false",
      "-enable-tail-merge=false",
  };
  // Or else a chain of comparisons is computed in full before it branches. Earlier clangs neither
  // do that nor know the option. With one dash, distcc would take it for -x.
  if (target.platform.processor == "x86_64" && target.has_preserve_none()) {
    options.emplace_back("--x86-br-merging-base-cost=-1");
  }
  Command flags{"-fno-slp-vectorize", "-fno-unroll-loops"};
  for (const std::string& option : options) append(flags, {"-mllvm", option});
  return flags;
}

}  // namespace

Toolchain::Toolchain(const fs::path& support_dir, Product product,
                     const std::set<std::string>& externals, const ToolchainOptions& options)
    : options_(options),
      target_(options),
      support_dir_(support_dir),
      include_dir_(support_dir / "include"),
      external_dir_(support_dir / "external"),
      product_(product),
      externals_(externals),
      link_flags_(product_flags()) {
  if (!target_.needs_own_runtime || !is_executable(product)) add_installed_libraries();

  const fs::path abi_dir = include_dir_ / "runtime/abi";
  std::error_code error;
  const std::set<fs::path> headers(fs::directory_iterator(abi_dir, error), {});
  if (error) throw_file_error("read", abi_dir, error);
  Command parts{target_.identity()};
  for (const fs::path& header : headers) parts.push_back(read_whole_file(header));
  identity_ = digest(parts);
}

Command Toolchain::compile_flags(const CUnit& unit) const {
  Command flags{"-std=gnu11",
                unit.optimize ? "-O2" : "-O0",
                "-fno-inline",
                "-fno-strict-aliasing",
                "-fwrapv",
                "-fsigned-char",
                "-ffp-contract=off",
                "-fno-math-errno",
                "-fno-stack-protector",
                "-fomit-frame-pointer",
                "-w"};
  // Lazy binding would lose registers. Elsewhere the runtime's addresses are constants.
  append(flags, product_ == Product::SharedObject ? Command{"-fPIC", "-fno-plt"}
                                                  : target_.executable_code_flags());
  append(flags, options_.has_debug_info
                    ? Command{"-g", "-fasynchronous-unwind-tables"}
                    : Command{"-g0", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables"});
  append(flags, tuning_flags(target_));
  return flags;
}

Command Toolchain::product_flags() const {
  if (target_.uses_zig) {
    if (product_ == Product::Object) return {"-r"};
    // Zig builds its C library again for each other choice of these, and puts debugging
    // information in it unless told to strip.
    return {"-O2", options_.has_debug_info ? "-g" : "-s", "-Wl,--gc-sections", "-Wl,--as-needed"};
  }
  if (product_ == Product::Object)
    return {"-fuse-ld=lld", "-no-pie", "-nostdlib", "-fno-sanitize=all", "-r"};
  if (product_ == Product::SharedObject)
    return {"-fuse-ld=lld", "-nostdlib", "-shared", "-Wl,-Bsymbolic"};
  if (product_ == Product::ForeignLibrary)
    return {"-fuse-ld=lld", "-shared", "-Wl,-Bsymbolic", "-lm"};
  Command flags{"-no-pie", "-fuse-ld=lld", "-Wl,--gc-sections", "-Wl,--as-needed"};
  // The shared ones would double a small program's start-up time, but only there can ASan
  // intercept a `throw`.
  if (!target_.is_sanitized) append(flags, {"-static-libstdc++", "-static-libgcc"});
  if (options_.is_static) flags.emplace_back("-static");
  if (product_ == Product::HostedExecutable) {
    if (!options_.has_debug_info && !target_.is_sanitized) flags.emplace_back("-s");
    append(flags, {"-pthread", "-Xlinker", "--export-dynamic-symbol-list", "-Xlinker",
                   external_dir_ / "exports.list"});
  }
  return flags;
}

void Toolchain::add_installed_libraries() {
  const bool is_shared = product_ == Product::SharedObject;
  const auto add_flags_file = [&](const fs::path& file) {
    link_flags_.push_back('@' + file.string());
    linked_stamps_ += stamp(file);
  };
  for (const std::string& name : externals_) {
    const fs::path file = external_dir_ / ("libjird_" + name + (is_shared ? ".so" : ".a"));
    linked_files_.push_back(file);
    if (!is_shared) add_flags_file(external_dir_ / (name + ".flags"));
  }
  if (!is_executable(product_)) return;
  linked_files_.push_back(support_dir_ / "libjird_runtime.a");
  append(link_flags_, {"-L", support_dir_});
  add_flags_file(support_dir_ / "runtime.flags");
  if (product_ == Product::Executable) return;
  if (!fs::exists(support_dir_ / "prelude.o")) {
    throw std::runtime_error(
        "this program carries the evaluator, which needs the native prelude: run `make stage1`");
  }
  for (const char* name : {"prelude.o", "libjird_backend.a", "libjird_middle.a",
                           "libjird_frontend.a", "libjird_prim_table.a"}) {
    linked_files_.push_back(support_dir_ / name);
  }
  add_flags_file(support_dir_ / "evaluator.flags");
}

void Toolchain::add_runtime(const fs::path& object_dir, const fs::path& scratch_dir) {
  if (!target_.needs_own_runtime || !is_executable(product_)) return;
  const TargetRuntime runtime(target_, support_dir_ / "src", product_, externals_, scratch_dir);
  const std::vector<fs::path> objects = make_objects(
      runtime.jobs, object_dir, scratch_dir, "Building the runtime for " + target_.platform.name());
  for (size_t i = 0; i < objects.size(); ++i) add_object(objects[i], runtime.jobs[i].key);
  linked_files_ = runtime.libraries;
  append(link_flags_, runtime.link_flags);
  for (const fs::path& dir : target_.sysroot.library_dirs()) append(link_flags_, {"-L", dir});
}

void Toolchain::add_object(const fs::path& object, const std::string& key) {
  foreign_objects_.push_back(object);
  linked_stamps_ += key;
}

void Toolchain::set_place(const fs::path& place) {
  const fs::path way = external_dir_.lexically_relative(place.parent_path());
  link_flags_.push_back("-Wl,-rpath,$ORIGIN/" + way.string());
}

std::string Toolchain::object_key(const CUnit& unit) const {
  Command parts = compile_flags(unit);
  append(parts, {identity_, unit.name, digest(unit.text)});
  return digest(parts);
}

std::string Toolchain::program_key(std::span<const CUnit> units) const {
  Command parts = link_flags_;
  append(parts, {identity_, linked_stamps_});
  for (const fs::path& file : linked_files_) parts.push_back(stamp(file));
  for (const CUnit& unit : units) parts.push_back(object_key(unit));
  return digest(parts);
}

Command Toolchain::compile_command(const CUnit& unit, const fs::path& source,
                                   const fs::path& object) const {
  Command command = target_.c_compiler;
  append(command, compile_flags(unit));
  append(command, {"-fno-temp-file", "-fno-crash-diagnostics", "-I", include_dir_, "-c", source,
                   "-o", object});
  return command;
}

Command Toolchain::link_command(std::span<const fs::path> objects, const fs::path& product) const {
  // With zig, the flags say whether its C++ library is wanted.
  Command command =
      is_executable(product_) && !target_.uses_zig ? target_.cxx_compiler : target_.c_compiler;
  command.insert(command.end(), objects.begin(), objects.end());
  append(command, foreign_objects_);
  command.insert(command.end(), linked_files_.begin(), linked_files_.end());
  append(command, {"-o", product});
  append(command, link_flags_);
  return command;
}

}  // namespace jird
