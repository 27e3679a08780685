#include "frontend/libraries/compiled_modules.h"

#include <vector>

#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

const ModuleBuild::Listed* listing_of(Expander& x, const fs::path& source) {
  const std::optional<ModuleBuild>& build = x.state<CompiledModules>().build;
  return build && build->listed.contains(source) ? &build->listed.at(source) : nullptr;
}

// Outside a package, a module is named after as much of its path as lay under the `srcdir:`.
std::vector<std::string> possible_names(Expander& x, const fs::path& source,
                                        const std::string& id) {
  if (const ModuleBuild::Listed* listed = listing_of(x, source)) return {listed->name};
  LoadPath& load_path = x.libraries.load_path();
  std::vector<std::string> names{load_path.declared_id(source)};
  if (!id.empty() && id != names.front()) names.push_back(id);
  if (load_path.package_of(source) != nullptr) return names;
  std::string name = source.stem();
  for (fs::path up = source.parent_path(); up.has_relative_path(); up = up.parent_path()) {
    name.insert(0, up.filename().string() + '/');
    names.push_back(name);
  }
  return names;
}

}  // namespace

std::shared_ptr<const CompiledModule> find_compiled(Expander& x, const fs::path& source,
                                                    const std::string& id) {
  const std::vector<std::string> names = possible_names(x, source, id);
  for (const fs::path& folder : x.libraries.load_path().user_folders()) {
    for (std::string name : names) {
      auto compiled = read_compiled_module(folder / name.append(kCompiledExtension));
      if (compiled && compiled->path == source.native()) return compiled;
    }
  }
  return nullptr;
}

void choose_c_options(Expander& x, const fs::path& source, const CompiledModule* compiled) {
  auto& [build, c_options] = x.state<CompiledModules>();
  if (const ModuleBuild::Listed* listed = listing_of(x, source)) {
    c_options[source] = listed->c_options;
  } else if (compiled != nullptr &&
             (!build || compiled->is_listed || x.libraries.files().inputs.stored != nullptr)) {
    c_options[source] = compiled->c_options;
  } else if (build) {
    c_options[source] = build->other_c_options;
  }
}

fs::path seen_from_here(const fs::path& path) {
  std::error_code ignored;
  fs::path way = path.lexically_relative(fs::current_path(ignored));
  if (way.empty() || *way.begin() == "..") return path;
  return way;
}

fs::path portable_path(Expander& x, const Module& module) {
  return x.state<CompiledModules>().build ? seen_from_here(module.path)
                                          : x.libraries.shown_path(module);
}

// A source that is in sight wins, but another module of the same name does not.
fs::path find_import(Expander& x, const CompiledModule& importer,
                     const CompiledModule::Import& import) {
  fs::path found = x.libraries.find(import.name, {});
  const fs::path beside = (importer.library_folder() / import.name).concat(kCompiledExtension);
  std::error_code ignored;
  return found != import.path && fs::is_regular_file(beside, ignored) ? beside : found;
}

}  // namespace jird
