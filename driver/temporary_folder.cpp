#include "driver/temporary_folder.h"

#include <cstdlib>
#include <string>

#include "backend/files.h"
#include "runtime/settings.h"

namespace jird {

namespace fs = std::filesystem;

fs::path temporary_dir() {
  const std::string_view chosen = environment_variable("TMPDIR");
  return chosen.empty() ? "/tmp" : chosen;
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = fs::absolute(parent) / std::string(kTemporaryPrefix).append("XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw_file_error("write in", parent);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace jird
