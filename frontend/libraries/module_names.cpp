#include "frontend/libraries/module_names.h"

#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr SourceError<std::string> kInternalLibrary{
    "internal-library", "{} is internal to jird, and cannot be imported"};
constexpr SourceError<std::string> kMissingFile{"missing-module", "there is no module {}"};
constexpr SourceError<std::string, std::string> kNotNested{"not-nested",
                                                           "{} has no nested module `{}`"};

constexpr std::string_view kExpectedName = "a module such as :std/sugar, ./name or \"file\"";

bool may_import(Expander& x, const LibraryName& name, const Syntax* where) {
  return !is_internal_id(name.id) || (where->span() && !x.sources.is_user_code(where->span()));
}

LibraryName parse_absolute_name(Expander& x, Syntax* name) {
  if (!name->is_identifier()) return parse_library_name(x, name);
  const std::string text = x.spelling(name);
  if (text.size() < 2 || text[0] != ':' || text[1] == '/' || text.find('\0') != std::string::npos) {
    x.reject_shape(name, kExpectedName);
  }
  return {fs::path(text.substr(1)).lexically_normal().generic_string(), text};
}

// Shorter to read in a message, unless a symbolic link makes it another file.
fs::path tidied(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path, path.lexically_normal(), ignored) ? path.lexically_normal() : path;
}

Module& load_source(Expander& x, const fs::path& stem, Syntax* name, const std::string& spelling) {
  fs::path path = find_among_sources(stem);
  if (std::error_code ignored; path.empty() && fs::is_regular_file(stem, ignored)) path = stem;
  if (!path.empty()) {
    Module& module = x.libraries.load_file(tidied(path), name);
    x.libraries.files().inputs.named.push_back({spelling, &module});
    return module;
  }
  const std::string wanted = stem.lexically_normal().string();
  x.report(kMissingFile, name, x.store.describe(name))
      .note(fmt::format("looked for {}{}", wanted, stem.extension() == ".ss" ? "" : ".ss"));
  throw FormRejected{};
}

// An id usually follows the folders, and then the file beside the importer is the one.
Module& load_relative(Expander& x, Syntax* name) {
  const Module& importer = x.environment.module();
  const std::string relative = x.spelling(name);
  if (relative.find('\0') != std::string::npos) x.reject_shape(name, kExpectedName);
  if (Module* module = x.libraries.load_as_before(relative, name)) return *module;
  const fs::path file = importer.is_interactive && name->span()
                            ? fs::path(x.sources.file_of(name->span()).path)
                            : x.libraries.shown_path(importer);
  const fs::path beside = file.parent_path() / relative;
  const std::string id =
      (fs::path(importer.id).parent_path() / relative).lexically_normal().generic_string();
  const bool follows_folders =
      importer.path.empty() || importer.is_interactive ||
      importer.id.starts_with(x.libraries.load_path().id_of(importer.path));
  const bool is_beside = !find_among_sources(beside).empty();
  // A source is newer than what was compiled from it.
  if (!(follows_folders && is_beside) && !id.starts_with("..") && !is_internal_id(id) &&
      x.libraries.exists(id) &&
      !(is_beside && x.libraries.find(id, importer.path).extension() == kCompiledExtension)) {
    Module& module = x.libraries.load({id, relative}, name);
    x.libraries.files().inputs.named.push_back({relative, &module});
    return module;
  }
  return load_source(x, beside, name, relative);
}

Module& load_by_path(Expander& x, Syntax* name) {
  const fs::path path = x.libraries.files().parse_path(name);
  const std::string spelling = '"' + path.lexically_normal().string();
  Module* module = x.libraries.load_as_before(spelling, name);
  return module != nullptr ? *module : load_source(x, path, name, spelling);
}

// (in: module nested ...), where #f is the current module.
Module& load_nested(Expander& x, Syntax* name) {
  const Expander::Nesting nesting(x, name);
  const auto parts = x.parse_list(name, "(in: module name ...)", 2);
  Module* module =
      is_atom(x, parts[1], JIRD_FALSE) ? &x.environment.module() : &load_named(x, parts[1]);
  for (Syntax* id : SyntaxList(parts).subspan(2)) {
    const Binding* binding = module->find(plain_name(x, id));
    if (binding == nullptr || !std::holds_alternative<Module*>(binding->meaning)) {
      x.reject(kNotNested, id, module->name, x.spelling(id));
    }
    module = std::get<Module*>(binding->meaning);
  }
  return *module;
}

}  // namespace

LibraryName parse_library_name(Expander& x, Syntax* name) {
  LibraryName result;
  for (Syntax* part : x.parse_list(name, "a library name such as (scheme base)", 1)) {
    const Value atom = part->kind() == Syntax::Kind::Atom ? x.datums[part->atom()] : JIRD_FALSE;
    const bool is_number = jird_is_fixnum(atom) && jird_fixnum_value(atom) >= 0;
    if (!is_number && !part->is_identifier()) x.reject_shape(part, "a name or a natural number");
    const std::string text = is_number ? std::to_string(jird_fixnum_value(atom)) : x.spelling(part);
    if (text.empty() || text.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      x.reject_shape(part, "a name that a file can have");
    }
    result.id += (result.id.empty() ? "" : "/") + text;
  }
  result.shown = x.store.describe(name);
  return result;
}

LibraryName name_of_definition(Expander& x, Syntax* definition) {
  return parse_library_name(
      x, x.parse_list(definition, "(define-library name declaration ...)", 2)[1]);
}

Module& load_named(Expander& x, Syntax* name) {
  if (is_string(x, name)) return load_by_path(x, name);
  if (head_word(x, name) == "in:") return load_nested(x, name);
  if (name->is_identifier()) {
    // A nested module may be imported at any phase.
    for (const Context context : {x.environment.here(), {&x.environment.module().at_phase(0), 0}}) {
      const Meaning meaning = x.environment.resolve(name->name(), context).meaning;
      if (const auto* nested = std::get_if<Module*>(&meaning)) return **nested;
      if (std::holds_alternative<Broken>(meaning)) throw FormRejected{};
    }
    const std::string text = x.spelling(name);
    if (text.starts_with("./") || text.starts_with("../")) return load_relative(x, name);
  } else if (!name->is_pair()) {
    x.reject_shape(name, kExpectedName);
  }
  const LibraryName parsed = parse_absolute_name(x, name);
  if (!may_import(x, parsed, name)) x.reject(kInternalLibrary, name, parsed.shown);
  return x.libraries.load(parsed, name);
}

Module& reload_named(Expander& x, Syntax* name) {
  const size_t loaded_before = x.libraries.modules().size();
  Module& module = load_named(x, name);
  const bool has_own_file = module.parent == nullptr && !module.path.empty();
  if (module.is_stdlib || !has_own_file || x.libraries.modules().size() != loaded_before) {
    return module;
  }
  x.libraries.forget(module);
  return load_named(x, name);
}

std::optional<std::string> existing_module(Expander& x, Syntax* name) {
  const LibraryName parsed = parse_absolute_name(x, name);
  if (!may_import(x, parsed, name) || !x.libraries.exists(parsed.id)) return std::nullopt;
  return parsed.id;
}

}  // namespace jird
