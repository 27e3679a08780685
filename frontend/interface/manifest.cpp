#include "frontend/interface/manifest.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>

#include "frontend/interface/file.h"

namespace jird::interface {
namespace {

namespace fs = std::filesystem;

// A file system may give two writes this close together the same time.
constexpr std::chrono::seconds kTimeResolution{2};

struct SavedSource {
  std::string_view path;
  uint64_t content;
  uint64_t size_and_time;  // 0 if they prove nothing
};

std::vector<SavedSource> parse(std::string_view sources) {
  std::vector<SavedSource> parsed;
  for (ByteReader in(sources); !in.rest().empty();) {
    parsed.push_back({in.text(), in.fixed<uint64_t>(), in.fixed<uint64_t>()});
  }
  return parsed;
}

uint64_t size_and_time(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return 0;
  ByteWriter facts;
  facts.number(status.st_size);
  facts.number(status.st_mtim.tv_sec);
  facts.number(status.st_mtim.tv_nsec);
  return hash_bytes(facts.bytes);
}

std::optional<std::string> read_if_unchanged(const fs::path& path, const SavedSource& saved) {
  std::optional<std::string> text = read_file(path);
  if (!text || hash_bytes(without_byte_order_mark(*text)) != saved.content) return std::nullopt;
  return text;
}

}  // namespace

void Manifest::write(ByteWriter& out) const {
  out.text(id);
  out.fixed(setting);
  out.fixed(stamp);
  out.text(sources);
  out.text(library_id);
  out.number(depends_on_platform);
  out.number(lookups.size());
  for (const Lookup& lookup : lookups) {
    out.text(lookup.id);
    out.text(lookup.found);
  }
  out.number(dependencies.size());
  for (const Dependency& each : dependencies) {
    out.number(each.is_stdlib);
    out.text(each.id);
    out.fixed(each.stamp);
    for (const auto text : {each.sources, each.path, each.shown_path, each.looked_up_as}) {
      out.text(text);
    }
    out.number(each.is_compiled);
  }
  out.number(import_count);
}

Manifest Manifest::read(ByteReader& in) {
  Manifest manifest{in.text(), in.fixed<uint64_t>(), in.fixed<uint64_t>(), in.text(), in.text()};
  manifest.depends_on_platform = in.number<bool>();
  manifest.lookups.resize(in.count());
  for (Lookup& lookup : manifest.lookups) lookup = {in.text(), in.text()};
  manifest.dependencies.resize(in.count());
  for (Dependency& each : manifest.dependencies) {
    each = {in.number<bool>(), in.text(), in.fixed<uint64_t>(), in.text(), in.text(),
            in.text(),         in.text(), in.number<bool>()};
  }
  manifest.import_count = in.below(manifest.dependencies.size() + 1);
  in.require(manifest.stamp != 0);
  return manifest;
}

std::string describe_sources(std::span<const SourceFile* const> files, const fs::path& folder,
                             fs::file_time_type read_since) {
  ByteWriter out;
  for (const SourceFile* file : files) {
    std::error_code ignored;
    out.text(folder.empty() ? file->path : fs::relative(file->path, folder, ignored).string());
    out.fixed(hash_bytes(file->text));
    const uint64_t facts = size_and_time(file->path);
    const bool is_settled = fs::last_write_time(file->path, ignored) < read_since - kTimeResolution;
    // The user's files are always read, and their times must not reach an executable.
    out.fixed(is_settled && !folder.empty() ? facts : 0);
  }
  return out.bytes;
}

bool are_sources_unchanged(std::string_view sources, const fs::path& folder) try {
  return std::ranges::all_of(parse(sources), [&](const SavedSource& saved) {
    const std::string path = (folder.native() + '/').append(saved.path);
    return (saved.size_and_time != 0 && saved.size_and_time == size_and_time(path)) ||
           read_if_unchanged(path, saved);
  });
} catch (const Damaged&) {
  return false;
}

std::optional<std::vector<SourceText>> read_unchanged_sources(std::string_view sources) try {
  std::vector<SourceText> texts;
  for (const SavedSource& saved : parse(sources)) {
    std::optional<std::string> text = read_if_unchanged(saved.path, saved);
    if (!text) return std::nullopt;
    texts.push_back({std::string(saved.path), std::move(*text)});
  }
  return texts;
} catch (const Damaged&) {
  return std::nullopt;
}

}  // namespace jird::interface
