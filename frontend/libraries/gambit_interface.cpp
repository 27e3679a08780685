#include "frontend/libraries/gambit_interface.h"

#include <filesystem>
#include <initializer_list>
#include <string>

#include "runtime/text/string.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// As `include` wants it. Ids follow the folders, but the prefix is often that of an earlier home.
std::string gambit_file_of(const fs::path& id, const Module& module) {
  const bool is_namesake = id.filename() == module.path.stem();
  const fs::path stem =
      is_namesake ? id.filename() : id.lexically_proximate(fs::path(module.id).parent_path());
  return stem.string() + ".scm";
}

Syntax* block_for(Expander& x, Syntax* form) {
  Syntax* id = x.parse_list(form, "(load-module \"id\")", 2, 2)[1];
  const Source source = Source::of(id);
  const auto list = [&](std::initializer_list<Syntax*> items) {
    return x.store.list(items, x.store.null(source), source);
  };
  const auto text = [&](const std::string& content) {
    return x.store.atom(make_string(x.datums.vm(), content), source);
  };
  const auto word = [&](std::string_view name) {
    return x.store.identifier_like(form->car(), name);
  };
  const std::string file =
      gambit_file_of(x.parse_string(id, "a module's id, as a string"), x.environment.module());
  // Each file starts in the global namespace.
  return list({x.library_name("jird/gerbil", "begin-foreign", form),
               list({word("namespace"), list({text("")})}), list({word("include"), text(file)})});
}

}  // namespace

// The blocks come first, so that an alias of one of their definitions finds it.
std::vector<Syntax*> include_gambit_files(Expander& x, SyntaxList forms) {
  std::vector<Syntax*> blocks;
  std::vector<Syntax*> others;
  for (Syntax* form : forms) {
    if (x.store.starts_with(form, "load-module")) {
      blocks.push_back(block_for(x, form));
    } else {
      others.push_back(form);
    }
  }
  blocks.insert(blocks.end(), others.begin(), others.end());
  return blocks;
}

}  // namespace jird
