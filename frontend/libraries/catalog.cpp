// Reads the export lists, and expands nothing.
#include "frontend/libraries/catalog.h"

#include <algorithm>
#include <map>

#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

using Catalog = std::unordered_map<const Name*, std::string>;  // gives the id
using Catalogs = std::map<std::string, Catalog>;               // by folder of the library

// The name that a form such as (def (name ...) ...) seems to define, or null.
const Syntax* defined_name(Expander& x, Syntax* form) {
  if (!head_word(x, form).starts_with("def") || form->length() < 2) return nullptr;
  Syntax* head = form->cdr()->car();
  while (head->is_pair()) head = head->car();
  return head->is_identifier() && !x.spelling(head).starts_with('@') ? head : nullptr;
}

void add_exports(Expander& x, SyntaxList forms, const std::string& id, Catalog& catalog) {
  for (Syntax* form : forms) {
    if (x.store.starts_with(form, "define-library")) add_exports(x, form->items(), id, catalog);
    if (!x.store.starts_with(form, "export")) continue;
    for (Syntax* set : form->cdr()->items()) {
      if (head_word(x, set).starts_with("rename") && set->length() == 3) set = set->items()[2];
      if (set->is_identifier()) catalog.emplace(set->name(), id);
      if (!is_atom(x, set, JIRD_TRUE)) continue;
      for (Syntax* definition : forms) {
        if (const Syntax* name = defined_name(x, definition)) catalog.emplace(name->name(), id);
      }
    }
  }
}

const Catalog& catalog_of(Expander& x, const std::string& folder) {
  const auto [entry, is_new] = x.state<Catalogs>().try_emplace(folder);
  if (!is_new) return entry->second;
  LoadPath& load_path = x.libraries.load_path();
  std::error_code ignored;
  std::vector<fs::path> paths(
      fs::recursive_directory_iterator(load_path.stdlib_dir() / folder, ignored), {});
  // Of several modules with a name, the one with the fewest folders is the public one. (scheme
  // r5rs) only repeats others.
  std::ranges::sort(paths, {}, [](const fs::path& path) {
    return std::tuple(path.stem() == "r5rs", std::ranges::distance(path), path);
  });
  for (const fs::path& path : paths) {
    if (path.extension() != ".sld" && path.extension() != ".ss") continue;
    // A folder beside a module of its name holds the parts of that module.
    const fs::path whole = path.parent_path().string() + ".ss";
    const std::string id = load_path.id_of(fs::exists(whole, ignored) ? whole : path);
    const Dialect dialect = path.extension() == ".ss" ? Dialect::Gerbil : Dialect::R7rs;
    add_exports(x, x.libraries.files().read(path, dialect, {}).forms, id, entry->second);
  }
  return entry->second;
}

}  // namespace

std::optional<std::string> standard_module_exporting(Expander& x, const Name* name) {
  const bool is_gerbil = x.environment.module().is_gerbil;
  for (const char* folder : {is_gerbil ? "std" : "scheme", is_gerbil ? "scheme" : "std"}) {
    const Catalog& catalog = catalog_of(x, folder);
    const auto found = catalog.find(name);
    if (found == catalog.end()) continue;
    std::string id = found->second;
    if (is_gerbil) return ":" + id;
    std::ranges::replace(id, '/', ' ');
    return "(" + id + ")";
  }
  return std::nullopt;
}

}  // namespace jird
