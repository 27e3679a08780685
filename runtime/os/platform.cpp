#include "runtime/os/platform.h"

#include <algorithm>
#include <array>

#include "runtime/runtime.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

constexpr auto kCommonFeatures = std::to_array<std::string_view>(
    {"r7rs", "exact-closed", "exact-complex", "exact-rational", "ieee-float", "full-unicode",
     "ratios", "jird", "gerbil", "posix", "unix", "little-endian", "lp64"});

struct PlatformFeature {
  std::string_view name;
  bool (*holds)(const Platform&);
};

constexpr auto kPlatformFeatures = std::to_array<PlatformFeature>({
    {"linux", [](const Platform& p) { return p.kernel == "linux"; }},
    {"gnu-linux", [](const Platform& p) { return p.c_library == "gnu"; }},
    {"musl", [](const Platform& p) { return p.c_library == "musl"; }},
    {"bsd", [](const Platform& p) { return p.kernel != "linux"; }},
    {"freebsd", [](const Platform& p) { return p.kernel == "freebsd"; }},
    {"netbsd", [](const Platform& p) { return p.kernel == "netbsd"; }},
    {"x86-64", [](const Platform& p) { return p.processor == "x86_64"; }},
    {"x86_64", [](const Platform& p) { return p.processor == "x86_64"; }},
    {"aarch64", [](const Platform& p) { return p.processor == "aarch64"; }},
    {"jird-openssl", [](const Platform& p) { return p.has_openssl; }},
    {"jird-sqlite", [](const Platform& p) { return p.has_sqlite; }},
    {"jird-zlib", [](const Platform& p) { return p.has_zlib; }},
});

}  // namespace

std::string Platform::name() const {
  std::string text = std::string(processor).append("-").append(kernel);
  if (!c_library.empty()) text.append("-").append(c_library);
  return text;
}

std::vector<std::string_view> Platform::features() const {
  std::vector<std::string_view> names(kCommonFeatures.begin(), kCommonFeatures.end());
  for (const PlatformFeature& feature : kPlatformFeatures) {
    if (feature.holds(*this)) names.push_back(feature.name);
  }
  return names;
}

Platform this_platform() {
  return {
#if defined(__x86_64__)
      .processor = "x86_64",
#elif defined(__aarch64__)
      .processor = "aarch64",
#else
      .processor = "unknown",
#endif
#if defined(__FreeBSD__)
      .kernel = "freebsd",
#elif defined(__NetBSD__)
      .kernel = "netbsd",
#elif defined(__GLIBC__)
      .kernel = "linux",
      .c_library = "gnu",
#else  // musl defines no macro of its own
      .kernel = "linux",
      .c_library = "musl",
#endif
#ifndef JIRD_WITHOUT_OPENSSL
      .has_openssl = true,
#endif
#ifndef JIRD_WITHOUT_SQLITE
      .has_sqlite = true,
#endif
#ifndef JIRD_WITHOUT_ZLIB
      .has_zlib = true,
#endif
  };
}

bool is_platform_feature(std::string_view name) {
  return std::ranges::count(kPlatformFeatures, name, &PlatformFeature::name) != 0;
}

}  // namespace jird

jird_value jird_features(jird_vm* vm) {
  std::vector<jird_value> symbols;
  for (const std::string_view name : jird::this_platform().features()) {
    symbols.push_back(jird::intern(vm, name));
  }
  return jird::make_list(vm, symbols);
}
