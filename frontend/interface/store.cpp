#include "frontend/interface/store.h"

#include <algorithm>
#include <chrono>

#include "frontend/interface/file.h"
#include "frontend/libraries/libraries.h"
#include "frontend/replace_file.h"

namespace jird::interface {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".ji";
// The user's cache drops the files that have gone longest without a write.
constexpr std::chrono::minutes kTouchInterval{10};

std::unique_ptr<Interface> read_interface(const fs::path& file) {
  std::optional<std::string> bytes = read_file(file);
  return bytes ? parse_interface(std::move(*bytes)) : nullptr;
}

void touch(const fs::path& file) {
  std::error_code ignored;
  const auto now = fs::file_time_type::clock::now();
  if (fs::last_write_time(file, ignored) < now - kTouchInterval) {
    fs::last_write_time(file, now, ignored);
  }
}

}  // namespace

std::unique_ptr<Interface> parse_interface(std::string bytes) try {
  std::optional<std::string> content = unpack(bytes);
  if (!content) return nullptr;
  auto interface = std::make_unique<Interface>();
  interface->bytes = std::move(bytes);
  interface->set_content(std::move(*content));
  return interface;
} catch (const Damaged&) {
  return nullptr;
}

Store::Store(Expander& x, const SearchPath& search_path)
    : x_(x),
      stdlib_dir_(search_path.stdlib_dir),
      stdlib_folder_(search_path.stdlib_interface_dir),
      user_folder_(search_path.user_interface_dir) {}

fs::path Store::stdlib_file(std::string_view id) const {
  return stdlib_folder_ / std::string(id).append(kExtension);
}

// Messages and code hold the path as it is shown, so each spelling has a file.
fs::path Store::user_file(std::string_view path, std::string_view shown_path) const {
  const uint64_t key = hash_bytes(fmt::format("{}\n{}", path, shown_path));
  return user_folder_ / fmt::format("{:016x}{}", key, kExtension);
}

bool Store::has_folder_for(const Module& module) const {
  return !(module.is_stdlib ? stdlib_folder_ : user_folder_).empty();
}

void Store::write(const Interface& interface) {
  const Module& module = *interface.module;
  const fs::path file = module.is_stdlib ? stdlib_file(interface.id)
                                         : user_file(module.path.native(), interface.shown_path);
  // Without the file, the module is only expanded again.
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  ignored = replace_file(file, interface.bytes);
}

void Store::trust(const Interface& interface) {
  const Module& module = *interface.module;
  if (module.is_stdlib) {
    stdlib_stamps_[interface.id] = module.stamp;
  } else {
    user_stamps_[module.path] = module.stamp;
  }
}

StoredInterface Store::take_stdlib(std::string_view id) {
  return std::move(opened_.extract(open_stdlib(id)).mapped());
}

StoredInterface Store::take_user(const fs::path& path, std::string_view shown_path) {
  StoredInterface taken = std::move(opened_.extract(open_user(path.native(), shown_path)).mapped());
  // What it imports may not be imported now, and may change before it is.
  if (!taken.interface) {
    std::erase_if(opened_, [](const auto& file) { return !file.second.sources.empty(); });
  }
  return taken;
}

Store::Files::iterator Store::open_stdlib(std::string_view id) {
  const auto [entry, is_new] = opened_.try_emplace(stdlib_file(id));
  if (!is_new || stdlib_folder_.empty()) return entry;
  std::unique_ptr<Interface> interface = read_interface(entry->first);
  if (interface && interface->manifest.id == id && is_stdlib_current(interface->manifest)) {
    entry->second.interface = std::move(interface);
  }
  return entry;
}

// The manifest lists the sources of all that the module leads to, so their files stay closed.
bool Store::is_stdlib_current(const Manifest& manifest) {
  if (const auto known = stdlib_stamps_.find(manifest.id); known != stdlib_stamps_.end()) {
    return known->second == manifest.stamp;
  }
  const auto is_unchanged = [&](const Manifest::Dependency& each) {
    const auto known = stdlib_stamps_.find(each.id);
    return known != stdlib_stamps_.end() ? known->second == each.stamp
                                         : are_sources_unchanged(each.sources, stdlib_dir_);
  };
  if (!are_sources_unchanged(manifest.sources, stdlib_dir_) ||
      !std::ranges::all_of(manifest.dependencies, is_unchanged)) {
    return false;
  }
  stdlib_stamps_.emplace(manifest.id, manifest.stamp);
  for (const auto& each : manifest.dependencies) stdlib_stamps_.emplace(each.id, each.stamp);
  return true;
}

// While a file is being checked it counts as stale, which ends a cycle.
Store::Files::iterator Store::open_user(std::string_view path, std::string_view shown_path) {
  const auto [entry, is_new] = opened_.try_emplace(user_file(path, shown_path));
  if (!is_new || user_folder_.empty()) return entry;
  std::unique_ptr<Interface> interface = read_interface(entry->first);
  if (!interface) return entry;
  const Manifest& manifest = interface->manifest;
  std::optional<std::vector<SourceText>> sources = read_unchanged_sources(manifest.sources);
  const auto finds_the_same = [&](const Manifest::Lookup& lookup) {
    return x_.libraries.find(lookup.id, path) == lookup.found;
  };
  if (sources && !sources->empty() && std::ranges::all_of(manifest.lookups, finds_the_same) &&
      std::ranges::all_of(manifest.dependencies, [&](auto& each) { return is_current(each); })) {
    touch(entry->first);
    entry->second = {std::move(interface), std::move(*sources)};
  }
  return entry;
}

bool Store::is_current(const Manifest::Dependency& dependency) {
  // Only loading a compiled module tells.
  if (dependency.stamp == 0 || dependency.is_compiled) return true;
  const auto& stamps = dependency.is_stdlib ? stdlib_stamps_ : user_stamps_;
  const auto known = stamps.find(dependency.is_stdlib ? dependency.id : dependency.path);
  if (known != stamps.end()) return known->second == dependency.stamp;
  const auto file = dependency.is_stdlib ? open_stdlib(dependency.id)
                                         : open_user(dependency.path, dependency.shown_path);
  const Interface* found = file->second.interface.get();
  return found != nullptr && found->manifest.stamp == dependency.stamp;
}

}  // namespace jird::interface
