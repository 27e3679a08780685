#include "driver/gerbil/products.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <stdexcept>
#include <vector>

#include "backend/files.h"
#include "driver/temporary_folder.h"
#include "frontend/interface/file.h"
#include "runtime/os/executable.h"

extern "C" char** environ;  // only glibc declares it

namespace jird {
namespace {

namespace fs = std::filesystem;

bool lies_under(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_normal().lexically_relative(folder);
  return !way.empty() && *way.begin() != ".." && way != ".";
}

template <typename Write>
void publish_with(const fs::path& file, Write write) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) throw_file_error("write", file, error);
  const TemporaryFolder staging(file.parent_path());
  const fs::path draft = staging.path() / "draft";
  write(draft, error);
  if (!error) fs::rename(draft, file, error);
  if (error) throw_file_error("write", file, error);
}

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

bool BuildPlan::is_local(const fs::path& source) const {
  return !source_dir.empty() && lies_under(source, source_dir) &&
         !lies_under(source, source_dir / ".gerbil");
}

std::string BuildPlan::name_by_place(const fs::path& source) const {
  return prefix + source.lexically_relative(source_dir).replace_extension().string();
}

fs::path BuildPlan::place_of(const std::string& name) const {
  fs::path place = library_dir / name;
  if (!lies_under(place, library_dir)) {
    throw std::runtime_error(name + " would be installed outside " + library_dir.string());
  }
  return place.lexically_normal();
}

void BuildPlan::announce(const std::string& text) const {
  if (!is_verbose) return;
  fmt::print("... {}\n", text);
  std::fflush(stdout);
}

void publish_bytes(const fs::path& file, std::string_view bytes) {
  publish_with(file, [&](const fs::path& draft, auto&) { write_whole_file(draft, bytes); });
}

void publish_copy(const fs::path& file, const fs::path& original) {
  publish_with(file, [&](const fs::path& draft, std::error_code& error) {
    fs::copy_file(original, draft, error);
  });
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

// The native prelude serves one machine only, so this cannot be done in the same process.
void link_program(const BuildPlan& plan, const BuildEntry& entry, const fs::path& main,
                  const fs::path& first_folder) {
  std::vector<std::string> words{"jird", "build", plan.optimizes ? "-O2" : "-O0", "-o",
                                 entry.program};
  if (entry.is_static) words.emplace_back("--static");
  if (plan.has_debug_info) words.emplace_back("-g");
  if (plan.stops_before_clang) words.emplace_back("-S");
  if (!entry.c_options.linker.empty())
    words.insert(words.end(), {"-ld-options", entry.c_options.linker});
  std::vector<std::string> folders{first_folder, plan.library_dir};
  folders.insert(folders.end(), plan.load_path.begin(), plan.load_path.end());
  for (const std::string& folder : folders) {
    if (std::error_code ignored; fs::is_directory(folder, ignored))
      words.insert(words.end(), {"-I", folder});
  }
  words.push_back(main);

  std::vector<char*> arguments(words.size() + 1, nullptr);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const std::string jird = executable_path();
  pid_t child = 0;
  errno = posix_spawn(&child, jird.c_str(), nullptr, nullptr, arguments.data(), environ);
  if (errno != 0) throw_file_error("start", jird);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw_file_error("wait for", jird);
  }
  if (status != 0) throw std::runtime_error("cannot build " + entry.program.string());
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
