#include "frontend/libraries/load_path.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPackageFile = "gerbil.pkg";

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool is_internal_id(std::string_view id) {
  return id.starts_with("jird/") ||
         (id.starts_with("gerbil/core/") && id != "gerbil/core/contract");
}

bool is_reserved_id(std::string_view id) {
  return is_internal_id(id) || id.starts_with("scheme/") || id == "gerbil/core";
}

fs::path find_source(const fs::path& stem) {
  for (const char* extension : {".ss", ".sld", ".scm"}) {
    if (stem.extension() == extension && is_file(stem)) return stem;
    if (fs::path path = stem.string() + extension; is_file(path)) return path;
  }
  return {};
}

std::string parse_prefix(Expander& x, Syntax* syntax) {
  if (syntax->is_identifier()) return x.spelling(syntax);
  return is_atom(x, syntax, JIRD_FALSE) ? "" : x.parse_string(syntax, "a name such as my/package");
}

LoadPath::LoadPath(Expander& x, Files& files, const SearchPath& search_path)
    : x_(x),
      files_(files),
      stdlib_dir_(canonical_or_same(search_path.stdlib_dir)),
      folders_(search_path.library_dirs) {
  std::istringstream listed(environment_variable("GERBIL_LOADPATH"));
  for (std::string folder; std::getline(listed, folder, ':');) {
    if (!folder.empty()) folders_.emplace_back(folder);
  }
  fs::path home = environment_variable("GERBIL_PATH");
  if (home.empty()) home = environment_variable("HOME") + "/.gerbil";
  if (std::error_code ignored; fs::is_directory(home / "lib", ignored)) {
    folders_.push_back(home / "lib");
  }
}

void LoadPath::add_first(const fs::path& folder) {
  std::erase(folders_, folder);
  folders_.insert(folders_.begin(), folder);
}

std::vector<fs::path> LoadPath::folders_for(std::string_view id, const fs::path& importer) {
  std::vector<fs::path> folders;
  if (!is_reserved_id(id) && !files_.is_stdlib(importer)) {
    const Package* own = importer.empty() ? nullptr : package_of(importer);
    if (own != nullptr && id.starts_with(own->prefix)) folders.push_back(own->root);
    folders.insert(folders.end(), folders_.begin(), folders_.end());
  }
  folders.push_back(stdlib_dir_);
  return folders;
}

fs::path LoadPath::find(std::string_view id, const fs::path& importer) {
  for (const fs::path& folder : folders_for(id, importer)) {
    const Package* package = package_in(folder);
    if (package != nullptr && id.starts_with(package->prefix)) {
      fs::path found = find_source(folder / id.substr(package->prefix.size()));
      if (!found.empty()) return found;
    }
    // Otherwise its `std/sort.ss` would hide the real :std/sort.
    if (package != nullptr && !find_source(stdlib_dir_ / id).empty()) continue;
    if (fs::path found = find_source(folder / id); !found.empty()) return found;
  }
  return {};
}

const Package* LoadPath::package_of(const fs::path& file) {
  if (files_.is_stdlib(file)) return nullptr;
  for (fs::path folder = file.parent_path();; folder = folder.parent_path()) {
    if (const Package* package = package_in(folder)) return package;
    if (!folder.has_relative_path()) return nullptr;
  }
}

std::string LoadPath::id_of(const fs::path& file) {
  const fs::path stem = fs::path(file).replace_extension();
  if (files_.is_stdlib(file)) return stem.lexically_relative(stdlib_dir_).generic_string();
  const Package* package = package_of(file);
  if (package == nullptr) return stem.filename().string();
  return package->prefix + stem.lexically_relative(package->root).generic_string();
}

const Package* LoadPath::package_in(const fs::path& folder) {
  if (!is_file(folder / kPackageFile)) return nullptr;
  const fs::path root = canonical_or_same(folder.empty() ? "." : folder);
  auto known = packages_.find(root);
  if (known == packages_.end()) known = packages_.emplace(root, read_package(root)).first;
  return &known->second;
}

Package LoadPath::read_package(const fs::path& folder) {
  const auto [file, forms] = files_.read_first_datum(folder / kPackageFile);
  Package package{folder, file};
  if (forms.empty()) return package;
  constexpr std::string_view kExpected = "a property list such as (package: name)";
  const std::vector<Syntax*> items = x_.parse_list(forms[0], kExpected);
  if (items.size() % 2 != 0) x_.reject_shape(forms[0], kExpected);
  for (size_t i = 0; i < items.size(); i += 2) {
    const std::string key = keyword_name(x_, items[i]);
    if (key.empty()) x_.reject_shape(items[i], "a keyword such as package:");
    if (key == "package") package.prefix = parse_prefix(x_, items[i + 1]);
    if (key == "prelude") package.prelude = items[i + 1];
    if (key == "namespace") package.name_space = items[i + 1];
  }
  if (!package.prefix.empty()) package.prefix += '/';
  return package;
}

}  // namespace jird
