#include "backend/target.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <stdexcept>

#include "backend/files.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr auto kPlatforms = std::to_array<Platform>({
    {"x86_64", "freebsd"},
    {"x86_64", "netbsd"},
    {"x86_64", "linux", "musl"},
    {"x86_64", "linux", "gnu"},
    {"aarch64", "linux", "musl"},
    {"aarch64", "linux", "gnu"},
});

struct ExternalLibrary {
  std::string_view external;
  std::string_view header;
  std::string_view library;
};

constexpr auto kExternalLibraries = std::to_array<ExternalLibrary>({
    {"tls", "openssl/ssl.h", "ssl"},
    {"tls", "openssl/ssl.h", "crypto"},
    {"crypto", "openssl/evp.h", "crypto"},
    {"sqlite", "sqlite3.h", "sqlite3"},
    {"zlib", "zlib.h", "z"},
});

constexpr int kOldestClang = 14;
constexpr int kFirstWithPreserveNone = 19;

bool is_for_this_machine(const ToolchainOptions& options) {
  return options.sysroot.empty() &&
         (options.target.empty() || options.target == this_platform().name());
}

fs::path find_clang() {
  const auto located = [](const fs::path& name) {
    const fs::path file = name.has_parent_path() ? fs::absolute(name) : find_program(name);
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) ? file : "";
  };
  const char* chosen = std::getenv("JIRD_CLANG");
  std::vector<std::string> names{JIRD_DEFAULT_CLANG, fmt::format("clang-{}", __clang_major__),
                                 fmt::format("clang{}", __clang_major__), "clang"};
  if (chosen != nullptr && *chosen != '\0') names = {chosen};
  for (const std::string& name : names) {
    if (fs::path clang = located(name); !clang.empty()) return clang;
  }
  throw std::runtime_error(fmt::format(
      "clang could not be found: there is no {}\nInstall it, or set JIRD_CLANG to its path.",
      names.front()));
}

// If it does not say, the compilation will report what is wrong with it.
int version_of(const fs::path& clang) {
  int version = __clang_major__;
  if (clang == JIRD_DEFAULT_CLANG) return version;
  try {
    const std::string answer = run_compiler({clang, "-dumpversion"}, "to give its version");
    std::from_chars(answer.data(), answer.data() + answer.size(), version);
  } catch (const std::runtime_error&) {
    return version;
  }
  if (version >= kOldestClang) return version;
  throw std::runtime_error(
      fmt::format("{} is not clang {} or later\nSet JIRD_CLANG to the path of one that is.",
                  clang.string(), kOldestClang));
}

// Clang finds GCC's files by the distribution's own name for the platform.
std::string clang_triple(const Target& target) {
  std::error_code absent;
  for (const fs::path& dir :
       fs::directory_iterator(target.sysroot.root() / "usr/lib/gcc", absent)) {
    std::string triple = dir.filename();
    if (triple.starts_with(target.platform.processor) &&
        triple.ends_with(target.platform.c_library)) {
      return triple;
    }
  }
  return target.platform.name();
}

void use_clang(Target& target) {
  const fs::path clang = find_clang();
  target.clang_version = version_of(clang);
  Command flags;
  if (target.needs_own_runtime) {
    flags = {"--target=" + clang_triple(target), "--sysroot=" + target.sysroot.root().string()};
  } else if (__clang_major__ < kFirstWithPreserveNone) {
    flags = {"-DJIRD_DEFAULT_CONVENTION"};
  } else if (!target.has_preserve_none()) {
    target.needs_own_runtime = true;
    target.sysroot = Sysroot("/", target.platform);
  }
  const Command sanitizer_flags = split_words(JIRD_SANITIZER_FLAGS);
  target.is_sanitized = !sanitizer_flags.empty() && !target.needs_own_runtime;
  if (target.is_sanitized) append(flags, sanitizer_flags);
  if (target.is_sanitized && target.is_static) {
    throw std::runtime_error(
        "this jird was configured with --sanitize, and ASan cannot be linked with --static");
  }
  target.c_compiler = {clang, "--driver-mode=gcc"};
  target.cxx_compiler = {clang, "--driver-mode=g++"};
  // NetBSD has GCC's C++ library there.
  if (target.needs_own_runtime && fs::exists(target.sysroot.root() / "usr/include/g++")) {
    target.cxx_compiler.emplace_back("-stdlib=libstdc++");
  }
  append(target.c_compiler, flags);
  append(target.cxx_compiler, flags);
}

void use_zig(Target& target) {
  const std::string name = target.platform.name();
  const bool has_sysroot = !target.sysroot.root().empty();
  const fs::path zig = find_program("zig");
  if (zig.empty()) {
    throw std::runtime_error(fmt::format(
        "cannot build for {}: there is no zig on PATH, and {}\n"
        "Install zig 0.15 (conda-forge's `zig`, or from ziglang.org), or give --sysroot a folder "
        "with the target's C and C++ headers and libraries.",
        name,
        has_sysroot ? fmt::format("{} lacks stdio.h or c++/",
                                  (target.sysroot.root() / "usr/include").string())
                    : "no --sysroot was given"));
  }
  if (target.is_static && target.platform.c_library != "musl") {
    throw std::runtime_error(
        fmt::format("--static needs the C library of {} as an archive, which zig lacks\n"
                    "Give --sysroot a folder with the target's C and C++ libraries, or build for "
                    "{}-linux-musl.",
                    name, target.platform.processor));
  }
  // A distribution's archives call what zig's default, an older glibc, does not have.
  const std::string triple =
      has_sysroot && target.platform.c_library == "gnu" ? name + ".2.34" : name;
  target.uses_zig = true;
  // Without optimization, zig would add a sanitizer.
  target.c_compiler = {fs::absolute(zig), "cc", "-target", triple, "-fno-sanitize=undefined"};
  target.cxx_compiler = target.c_compiler;
  target.cxx_compiler[1] = "c++";
}

}  // namespace

std::vector<std::string> target_names() {
  std::vector<std::string> names(kPlatforms.size());
  std::ranges::transform(kPlatforms, names.begin(), &Platform::name);
  return names;
}

Platform target_platform(const ToolchainOptions& options) {
  Platform platform = this_platform();
  if (is_for_this_machine(options)) return platform;
  if (!options.target.empty()) {
    const auto* named = std::ranges::find(kPlatforms, options.target, &Platform::name);
    if (named == kPlatforms.end()) throw std::runtime_error("unknown target " + options.target);
    platform = *named;
  }
  const Sysroot sysroot(options.sysroot, platform);
  const auto serves = [&](std::string_view external) {
    return std::ranges::all_of(kExternalLibraries, [&](const ExternalLibrary& each) {
      return each.external != external ||
             (sysroot.has_header(each.header) &&
              !sysroot.library(each.library, options.is_static).empty());
    });
  };
  platform.has_openssl = serves("tls");
  platform.has_sqlite = serves("sqlite");
  platform.has_zlib = serves("zlib");
  return platform;
}

Target::Target(const ToolchainOptions& options)
    : platform(target_platform(options)),
      sysroot(options.sysroot, platform),
      is_static(options.is_static),
      needs_own_runtime(!is_for_this_machine(options)) {
  if (needs_own_runtime && !sysroot.has_standard_libraries()) {
    use_zig(*this);
  } else {
    use_clang(*this);
  }
  // They come last, so that the compiler's own C library counts.
  for (const fs::path& dir : sysroot.header_dirs()) {
    for (Command* compiler : {&c_compiler, &cxx_compiler}) append(*compiler, {"-idirafter", dir});
  }
}

std::string Target::identity() const {
  Command parts = cxx_compiler;
  parts.push_back(stamp(cxx_compiler.front()));
  // A change to a package adds or replaces files there.
  for (const fs::path& dir : sysroot.header_dirs()) {
    parts.push_back(
        std::to_string(static_cast<int64_t>(fs::last_write_time(dir).time_since_epoch().count())));
  }
  return digest(parts);
}

Command Target::executable_code_flags() const {
  // Zig insists on its own choice.
  return uses_zig ? Command{} : Command{"-fno-pie"};
}

bool Target::has_preserve_none() const {
  return uses_zig || clang_version >= kFirstWithPreserveNone;
}

std::vector<fs::path> Target::libraries_for(std::string_view external) const {
  std::vector<fs::path> files;
  for (const ExternalLibrary& each : kExternalLibraries) {
    if (each.external != external) continue;
    if (files.emplace_back(sysroot.library(each.library, is_static)).empty()) {
      throw std::runtime_error(
          fmt::format("this program needs lib{}, which jird does not have for {}", each.library,
                      platform.name()));
    }
  }
  return files;
}

}  // namespace jird
