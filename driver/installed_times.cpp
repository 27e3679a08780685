#include "driver/installed_times.h"

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backend/files.h"
#include "frontend/interface/file.h"
#include "frontend/interface/manifest.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// Many interfaces list the same sources. Their paths are from the current folder.
class FreshDescriptions {
 public:
  // False if a source has changed.
  bool refresh(std::string_view& sources) {
    if (sources.empty()) return true;
    const auto [entry, is_new] = known_.try_emplace(std::string(sources));
    if (is_new) entry->second = describe(sources);
    sources = entry->second;
    return !sources.empty();
  }

 private:
  std::string describe(std::string_view sources) {
    auto texts = interface::read_unchanged_sources(sources);
    if (!texts) return "";
    std::vector<const SourceFile*> files;
    for (auto& [path, text] : *texts) files.push_back(&files_.add(path, std::move(text), true));
    return interface::describe_sources(files, ".", fs::file_time_type::max());
  }

  SourceMap files_;
  std::map<std::string, std::string> known_;
};

// False if the interface is out of date.
bool refresh_interface(const fs::path& file, FreshDescriptions& descriptions) {
  const std::optional<std::string> content = interface::unpack(read_whole_file(file));
  if (!content) return false;
  interface::ByteReader in(*content);
  interface::Manifest manifest = interface::Manifest::read(in);
  if (!descriptions.refresh(manifest.sources)) return false;
  for (interface::Manifest::Dependency& dependency : manifest.dependencies) {
    if (!descriptions.refresh(dependency.sources)) return false;
  }
  interface::ByteWriter out;
  manifest.write(out);
  out.bytes.append(in.rest());
  write_whole_file(file, interface::pack(out.bytes));
  return true;
}

}  // namespace

void record_installed_times(const fs::path& support_dir) {
  const fs::path modules = fs::absolute(support_dir / "modules");
  fs::current_path(support_dir / "stdlib");
  for (const fs::path& source : fs::recursive_directory_iterator(".")) {
    fs::last_write_time(source,
                        std::chrono::floor<std::chrono::seconds>(fs::last_write_time(source)));
  }
  FreshDescriptions descriptions;
  std::vector<fs::path> stale;
  for (const fs::path& file : fs::recursive_directory_iterator(modules)) {
    if (file.extension() == ".ji" && !refresh_interface(file, descriptions)) stale.push_back(file);
  }
  // These are of modules that have gone, and were left by an earlier build or install.
  for (fs::path& file : stale) {
    fs::remove(file);
    fs::remove(file.replace_extension(".so"));
  }
}

}  // namespace jird
