#include "driver/gerbil/products.h"

#include <unistd.h>

#include <cstdlib>
#include <set>
#include <stdexcept>

#include "backend/files.h"
#include "frontend/interface/file.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

void remove_built_file(const BuildPlan& plan, const fs::path& file) {
  if (!fs::remove(file)) return;
  plan.announce("remove " + file.string());
  // Other projects may install in the same folders.
  for (fs::path folder = file.parent_path(); lies_under(folder, plan.library_dir);
       folder = folder.parent_path()) {
    if (rmdir(folder.c_str()) != 0) break;
  }
}

}  // namespace

void publish_bytes(const fs::path& file, std::string_view bytes, fs::perms permissions) {
  make_folders(file.parent_path());
  publish_file(file, bytes, permissions);
}

void publish_copy(const fs::path& file, const fs::path& original) {
  const std::string bytes = read_whole_file(original);
  publish_bytes(file, bytes, fs::status(original).permissions() & fs::perms::all);
}

std::string hash_of_file(const fs::path& file) { return hashed_input(file).text; }

NotedProduct::NotedProduct(const BuildPlan& plan, const BuildEntry& entry)
    : file_(entry.is_copy ? plan.place_of(plan.prefix + entry.shown) : entry.program),
      note_(entry.is_copy ? file_ : plan.place_of(plan.prefix + file_.filename().string())) {
  note_ += ".jx";
}

std::string NotedProduct::read_note() const { return interface::read_file(note_).value_or(""); }

bool NotedProduct::is_made_from(const std::string& key) const {
  return read_note() == key + ' ' + hash_of_file(file_);
}

bool NotedProduct::is_ours() const { return read_note().ends_with(' ' + hash_of_file(file_)); }

void NotedProduct::take_note(const std::string& key) const {
  publish_bytes(note_, key + ' ' + hash_of_file(file_));
}

void install_copy(const BuildPlan& plan, const BuildEntry& entry) {
  const NotedProduct copy(plan, entry);
  if (std::error_code ignored; fs::equivalent(copy.file(), entry.file, ignored)) {
    throw std::runtime_error(entry.shown + " would be installed over itself");
  }
  const std::string key = digest(read_whole_file(entry.file));
  if (!plan.is_forced && copy.is_made_from(key)) return;
  plan.announce("copy " + entry.shown);
  publish_copy(copy.file(), entry.file);
  copy.take_note(key);
}

// A module is known by its source, or else by its name, since the project may have moved.
int clean_modules(const BuildPlan& plan) {
  std::set<std::string> sources;
  std::set<std::string> names;
  for (const BuildEntry& entry : plan.entries) {
    if (!entry.is_copy) {
      sources.insert(entry.file);
      names.insert(plan.name_by_place(entry.file));
    }
    if (!entry.is_copy && entry.program.empty()) continue;
    const NotedProduct product(plan, entry);
    if (product.is_ours()) remove_built_file(plan, product.file());
    remove_built_file(plan, product.note());
  }
  std::set<fs::path> files;
  std::error_code absent;
  for (const fs::path& file : fs::recursive_directory_iterator(plan.library_dir, absent)) {
    if (file.extension() == kCompiledExtension) files.insert(file);
  }
  for (const fs::path& file : files) {
    const auto module = read_compiled_module(file);
    const std::string name = file.lexically_relative(plan.library_dir).replace_extension();
    if (names.contains(name) || (module && (sources.contains(module->path) ||
                                            (!module->is_listed && plan.is_local(module->path))))) {
      const CompiledModule place{.file = file};
      for (size_t i = 0; fs::exists(place.object_file(i)); ++i)
        remove_built_file(plan, place.object_file(i));
      remove_built_file(plan, place.native_file());
      remove_built_file(plan, file);
    }
  }
  return EXIT_SUCCESS;
}

}  // namespace jird
