// What `gxc` and :std/make put in a library folder for a module: NAME.jm, beside its native code in
// NAME.so. The format does not depend on the compiler. When the interface no longer serves, the
// module is expanded again from the sources that the file holds.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace jird {

struct ForeignCode;
struct Module;
namespace interface {
struct Interface;
}

inline constexpr std::string_view kCompiledExtension = ".jm";

// For the C in a module.
struct COptions {
  std::string compiler;
  std::string linker;
};

// Its paths are absolute, and tell where the files were. They need not be there now.
struct CompiledModule {
  struct Source {
    std::string path;
    std::string text;
  };
  // One of the user's modules that it depends on.
  struct Import {
    std::string spelling;  // in the source; empty if that does not name it
    std::string name;
    std::string path;
  };

  std::string name;  // its place in the library folder
  std::string id;
  std::string path;                  // canonical
  std::vector<Source> sources;       // its own first, and then what that includes
  Source package;                    // with an empty path if it had no gerbil.pkg
  std::vector<Source> extra_inputs;  // what its macros read, each with a hash for its text
  std::vector<Import> imports;
  COptions c_options;
  std::string interface;
  std::vector<Source> c_objects;  // for NAME.0.o and so on: the hash of its C, and its own

  // These are for the next build.
  bool is_listed = false;    // the user named it, and it is not only an import
  std::string native_flags;  // how NAME.so was compiled
  std::string c_key;         // of its C, with the headers and libraries
  std::string native_hash;   // of NAME.so; empty if there is none

  std::filesystem::path file;  // that it was read from

  [[nodiscard]] std::filesystem::path library_folder() const;
  [[nodiscard]] std::filesystem::path native_file() const;
  [[nodiscard]] std::filesystem::path object_file(size_t index) const;
  // Makes some of its C stand for the object that was compiled from it, if that is still there. The
  // headers may have gone with the sources.
  void use_object_for(ForeignCode& code) const;
  // Null unless it holds this file.
  [[nodiscard]] const std::string* text_of(const std::filesystem::path& source) const;
  // Whether the files are still what it was made from.
  [[nodiscard]] bool matches_sources() const;
  [[nodiscard]] std::string bytes() const;
};

// Null if the file is missing or damaged.
std::shared_ptr<const CompiledModule> read_compiled_module(const std::filesystem::path& file);

// A file as an extra input. The hash is empty if it cannot be read.
CompiledModule::Source hashed_input(const std::filesystem::path& path);

// Quotes a word for `COptions`.
std::string quoted_option(const std::string& word);

using ModuleNamer = std::function<std::string(Module&)>;
// Takes the encoded interface of a module that was expanded.
CompiledModule describe_compiled(const interface::Interface& expanded, const ModuleNamer& name_of);

}  // namespace jird
