#include "frontend/libraries/libraries.h"

#include <algorithm>

#include "frontend/libraries/define_library.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr SourceError<std::string> kMissingLibrary{"missing-library", "there is no library {}"};
constexpr SourceError<std::string> kInternalLibrary{
    "internal-library", "{} is internal to jird, and cannot be imported"};
constexpr SourceError<std::string> kReservedName{
    "reserved-library", "the name {} is reserved for jird's own libraries"};
constexpr SourceError<std::string> kDuplicateLibrary{"duplicate-library", "{} is defined twice"};
constexpr SourceError<std::string, std::string> kNotInFile{"library-not-in-file",
                                                           "{} does not define the library {}"};
constexpr SourceError<std::string> kImportCycle{"import-cycle",
                                                "these libraries import each other: {}"};

}  // namespace

Libraries::Libraries(Expander& x, SearchPath search_path)
    : x_(x), search_path_(std::move(search_path)), files_(x, search_path_.stdlib_dir) {
  CoreFormList forms = all_core_forms();
  add_built_in_library({"jird/core", "(jird core)"}, forms);
  for (const CoreFormList& more :
       {gerbil_forms(), class_forms(), procedural_macro_forms(), module_forms()}) {
    forms.insert(forms.begin(), more.begin(), more.end());
  }
  add_built_in_library({"jird/gerbil", ":jird/gerbil"}, forms);
}

void Libraries::add_library_dir(const fs::path& folder) {
  search_path_.library_dirs.insert(search_path_.library_dirs.begin(), folder);
}

// Of two forms with one name, the first counts.
void Libraries::add_built_in_library(const LibraryName& name, const CoreFormList& forms) {
  Library& library = libraries_[name.id];
  library.state = Library::State::Loaded;
  Module& module = library.module;
  module.id = name.id;
  module.name = name.shown;
  module.is_stdlib = true;
  const auto add = [&](std::string_view spelling, Meaning meaning) {
    const Name* exported = x_.store.name(spelling);
    if (module.find_export(exported) == nullptr) module.add_export({exported, meaning});
  };
  for (const CoreForm* form : forms) add(form->name, form);
  for (const Prim& prim : all_prims()) add(prim.name, prim.id);
  module.prelude = &module;
}

Libraries::LibraryName Libraries::parse_name(Syntax* name) {
  LibraryName result;
  for (Syntax* part : x_.parse_list(name, "a library name such as (scheme base)", 1)) {
    const Value atom = part->kind() == Syntax::Kind::Atom ? x_.datums[part->atom()] : JIRD_FALSE;
    const bool is_number = jird_is_fixnum(atom) && jird_fixnum_value(atom) >= 0;
    if (!is_number && !part->is_identifier()) x_.reject_shape(part, "a name or a natural number");
    const std::string text =
        is_number ? std::to_string(jird_fixnum_value(atom)) : x_.spelling(part);
    if (text.empty() || text.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      x_.reject_shape(part, "a name that a file can have");
    }
    result.id += (result.id.empty() ? "" : "/") + text;
  }
  result.shown = x_.store.describe(name);
  return result;
}

Libraries::LibraryName Libraries::name_of_definition(Syntax* definition) {
  return parse_name(x_.parse_list(definition, "(define-library name declaration ...)", 2)[1]);
}

Syntax* Libraries::declare(Syntax* definition) {
  const LibraryName name = name_of_definition(definition);
  Syntax* where = definition->cdr()->car();
  if (name.is_reserved() && x_.sources.is_user_code(where->span())) {
    x_.reject(kReservedName, where, name.shown);
  }
  if (!libraries_.try_emplace(name.id, Library{{}, definition}).second) {
    x_.reject(kDuplicateLibrary, where, name.shown);
  }
  // Beside the library (a b) in ROOT/a/b.sld, the others are under ROOT.
  fs::path root = fs::absolute(x_.sources.file_of(where->span()).path).replace_extension();
  if (root.lexically_normal().generic_string().ends_with("/" + name.id)) {
    root = root.lexically_normal();
    for (size_t parts = where->length(); parts > 0; --parts) root = root.parent_path();
    if (where->length() > 1) search_path_.library_dirs.push_back(root);
  }
  return where;
}

bool Libraries::may_import(const LibraryName& name, const Syntax* where) const {
  return !name.is_internal() || !x_.sources.is_user_code(where->span());
}

std::vector<fs::path> Libraries::folders_for(const LibraryName& name) const {
  std::vector<fs::path> folders;
  if (!name.is_reserved()) folders = search_path_.library_dirs;
  folders.push_back(search_path_.stdlib_dir);
  return folders;
}

std::optional<fs::path> Libraries::find_file(const LibraryName& name) const {
  for (const fs::path& folder : folders_for(name)) {
    for (const char* extension : {".sld", ".scm"}) {
      fs::path path = folder / (name.id + extension);
      std::error_code ignored;
      if (fs::is_regular_file(path, ignored)) return path;
    }
  }
  return std::nullopt;
}

bool Libraries::exists(Syntax* name) {
  const LibraryName parsed = parse_name(name);
  return may_import(parsed, name) && (libraries_.contains(parsed.id) || find_file(parsed));
}

Syntax* Libraries::read_definition(const LibraryName& name, const Syntax* where) {
  const std::optional<fs::path> path = find_file(name);
  if (!path) {
    Diagnostic& error = x_.report(kMissingLibrary, where, name.shown);
    std::string folders;
    for (const fs::path& folder : folders_for(name)) {
      folders += (folders.empty() ? "" : ", ") + (folder.empty() ? "." : folder.string());
    }
    if (!name.is_reserved()) error.note(fmt::format("looked for {}.sld in {}", name.id, folders));
    throw FormRejected{};
  }
  Syntax* other = nullptr;
  for (Syntax* form : files_.read(*path, where)) {
    if (!x_.store.starts_with(form, "define-library")) continue;
    if (name_of_definition(form).id == name.id) return form;
    other = form->cdr()->car();
  }
  Diagnostic& error = x_.report(kNotInFile, where, path->string(), name.shown);
  if (other != nullptr) error.label(other->span(), "it defines this one");
  throw FormRejected{};
}

Module& Libraries::load(Syntax* name) {
  const LibraryName parsed = parse_name(name);
  if (!may_import(parsed, name)) x_.reject(kInternalLibrary, name, parsed.shown);
  return load(parsed, name);
}

Module& Libraries::load_internal(std::string_view id, const Syntax* where) {
  return load({std::string(id), fmt::format(":{}", id)}, where);
}

Module& Libraries::load(const LibraryName& name, const Syntax* where) {
  Library& library = libraries_[name.id];
  if (library.state == Library::State::Loading) reject_cycle(library, where);
  if (library.state == Library::State::Declared) expand(library, name, where);
  if (library.state == Library::State::Failed) throw FormRejected{};
  return library.module;
}

void Libraries::expand(Library& library, const LibraryName& name, const Syntax* where) {
  library.state = Library::State::Loading;
  library.module.id = name.id;
  library.module.name = name.shown;
  loading_.push_back({&library, where});
  Environment importer = std::exchange(x_.environment, {});
  x_.environment.enter(&library.module);
  const bool succeeded = Expander::attempt([&] {
    if (library.definition == nullptr) library.definition = read_definition(name, where);
    library.module.is_stdlib = !x_.sources.is_user_code(library.definition->span());
    expand_library(x_, library.definition);
  });
  x_.environment = std::move(importer);
  loading_.pop_back();
  library.state = succeeded ? Library::State::Loaded : Library::State::Failed;
}

void Libraries::reject_cycle(const Library& library, const Syntax* where) {
  const auto first = std::ranges::find(loading_, &library, &Import::library);
  std::string chain;
  for (auto step = first; step != loading_.end(); ++step) {
    chain += step->library->module.name + " -> ";
  }
  Diagnostic& error = x_.report(kImportCycle, loading_[0].name, chain + library.module.name);
  for (size_t i = 0; i < loading_.size(); ++i) {
    const Import next = i + 1 < loading_.size() ? loading_[i + 1] : Import{&library, where};
    error.label(next.name->span(), fmt::format("{} imports {}", loading_[i].library->module.name,
                                               next.library->module.name));
  }
  throw FormRejected{};
}

std::vector<const Module*> Libraries::user_modules() const {
  std::vector<const Module*> modules;
  for (const auto& [id, library] : libraries_) {
    if (library.state == Library::State::Loaded && !library.module.is_stdlib) {
      modules.push_back(&library.module);
    }
  }
  return modules;
}

std::optional<std::string> Libraries::standard_library_exporting(const Name* name) {
  if (!standard_exports_) index_standard_exports();
  const auto found = standard_exports_->find(name);
  return found == standard_exports_->end() ? std::nullopt : std::optional(found->second);
}

// Reads the export lists, and expands nothing.
void Libraries::index_standard_exports() {
  standard_exports_.emplace();
  std::error_code ignored;
  std::vector<fs::path> paths(fs::directory_iterator(search_path_.stdlib_dir / "scheme", ignored),
                              {});
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    if (path.extension() != ".sld") continue;
    for (Syntax* definition : files_.read(path, nullptr)) {
      const std::string library = name_of_definition(definition).shown;
      for (Syntax* declaration : definition->items()) {
        if (!x_.store.starts_with(declaration, "export")) continue;
        for (const Syntax* id : declaration->cdr()->items()) {
          if (id->is_identifier()) standard_exports_->emplace(id->name(), library);
        }
      }
    }
  }
}

}  // namespace jird
