#include "frontend/libraries/load_path.h"

#include <algorithm>
#include <initializer_list>

#include "frontend/interface/compiled_module.h"
#include "frontend/interface/file.h"
#include "frontend/libraries/file_kinds.h"
#include "frontend/libraries/shapes.h"
#include "runtime/io/lexer.h"
#include "runtime/ranges.h"
#include "runtime/settings.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPackageFile = "gerbil.pkg";

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool has_beside(const fs::path& file, std::initializer_list<const char*> endings) {
  return std::ranges::any_of(endings, [&](const char* ending) {
    return is_file(fs::path(file).replace_extension().concat(ending));
  });
}

// Gerbil's compiler leaves NAME.ssi, and NAME.scm, which is Gambit's code, beside some of these.
bool is_made_by_gerbil(const fs::path& path) {
  const bool is_code = path.extension() == ".scm";
  return (is_code && has_beside(path, {".ssi", ".o1"})) ||
         ((is_code || is_gambit_interface(path)) &&
          has_beside(path, {".ssxi.ss", "~0.scm", "~0.o1"}));
}

bool was_compiled_from(const fs::path& file, const fs::path& source) {
  const auto compiled = read_compiled_module(file);
  return compiled && compiled->path == canonical_or_same(source).native();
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
    if (has_extension(stem, extension) && is_file(stem)) return stem;
    if (fs::path path = stem.string() + extension; is_file(path) && !is_made_by_gerbil(path)) {
      return path;
    }
  }
  return {};
}

fs::path find_among_sources(const fs::path& stem) {
  if (fs::path found = find_source(stem); !found.empty()) return found;
  const fs::path path = stem.string() + ".ssi";
  return is_file(path) && !is_made_by_gerbil(path) ? path : fs::path();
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
  for (const std::string_view folder : split_at(environment_variable("GERBIL_LOADPATH"), ':')) {
    if (!folder.empty()) folders_.emplace_back(folder);
  }
  fs::path home = environment_variable("GERBIL_PATH");
  if (home.empty()) home = std::string(environment_variable("HOME")) + "/.gerbil";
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
  if (!is_reserved_id(id) && !files_.is_stdlib(importer)) {
    if (const auto named = names_.find(id); named != names_.end()) return named->second;
    if (root_ && id.starts_with(root_->prefix)) {
      fs::path found = find_among_sources(root_->root / id.substr(root_->prefix.size()));
      if (!found.empty()) return found;
    }
  }
  // A compiled module gives way to its own source, wherever that is on the path.
  fs::path compiled;
  for (const fs::path& folder : folders_for(id, importer)) {
    const Package* package = package_in(folder);
    fs::path found;
    if (package != nullptr && id.starts_with(package->prefix)) {
      found = find_among_sources(folder / id.substr(package->prefix.size()));
    }
    // Otherwise its `std/sort.ss` would hide the real :std/sort.
    if (found.empty() && package != nullptr && !find_source(stdlib_dir_ / id).empty()) continue;
    if (found.empty()) found = find_source(folder / id);
    if (!found.empty() && (compiled.empty() || was_compiled_from(compiled, found))) return found;
    if (compiled.empty() && is_file((folder / id).concat(kCompiledExtension))) {
      compiled = (folder / id).concat(kCompiledExtension);
    }
  }
  return compiled;
}

const Package* LoadPath::package_of(const fs::path& file) {
  if (files_.is_stdlib(file)) return nullptr;
  if (const auto assumed = assumed_.find(file); assumed != assumed_.end()) {
    return assumed->second ? &*assumed->second : nullptr;
  }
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

std::string LoadPath::declared_id(const fs::path& file) {
  const std::string text = interface::read_file(file).value_or("");
  const std::string_view source = interface::without_byte_order_mark(text);
  const size_t start = source.starts_with("#!") ? std::min(source.find('\n'), source.size()) : 0;
  Lexer lexer(x_.datums.vm(), source, start, {.dialect = Dialect::Gerbil});
  const auto next_word = [&] {
    const Token token = lexer.next();
    return token.kind == TokenKind::Atom ? source.substr(token.begin, token.end - token.begin) : "";
  };
  for (std::string_view key = next_word(); key.ends_with(':'); key = next_word()) {
    std::string prefix(next_word());
    if (key != "package:") continue;
    std::erase(prefix, '"');
    return (prefix == "#f" || prefix.empty() ? "" : prefix + '/') + file.stem().string();
  }
  return id_of(file);
}

void LoadPath::assume_package(const fs::path& file, const CompiledModule* stored) {
  assumed_.erase(file);
  if (stored == nullptr) return;
  const fs::path package = stored->package.path;
  assumed_[file] =
      package.empty() ? std::nullopt : std::optional(read_package(package.parent_path()));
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
