// The kinds of system that programs run on, and the features that `cond-expand` tells them by.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jird {

struct Platform {
  std::string_view processor;
  std::string_view kernel;
  std::string_view c_library = {};  // only Linux has a choice
  bool has_openssl = false;
  bool has_sqlite = false;
  bool has_zlib = false;

  // As in "aarch64-linux-musl".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::vector<std::string_view> features() const;

  bool operator==(const Platform&) const = default;
};

// The one that this code was compiled for.
Platform this_platform();
// Whether some platforms have this feature and others lack it.
bool is_platform_feature(std::string_view name);

}  // namespace jird
