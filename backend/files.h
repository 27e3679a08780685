// Whole-file operations. A failure is a `FileError` that names the file and the cause.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "frontend/replace_file.h"

namespace jird {

struct FileError : std::runtime_error {
  FileError(const std::string& text, std::error_code cause) : runtime_error(text), cause(cause) {}

  std::error_code cause;
};

[[noreturn]] void throw_file_error(std::string_view verb, const std::filesystem::path& file,
                                   std::error_code cause);
// The same, with `errno` as the cause.
[[noreturn]] void throw_file_error(std::string_view verb, const std::filesystem::path& file);

std::string read_whole_file(const std::filesystem::path& file);
// A new file gets these permissions, less the umask.
void write_whole_file(const std::filesystem::path& file, std::string_view text,
                      std::filesystem::perms permissions = kDataPermissions);
// The same, but the file appears whole or not at all, even after Ctrl-C.
void publish_file(const std::filesystem::path& file, std::string_view bytes,
                  std::filesystem::perms permissions = kDataPermissions);
// With those above it.
void make_folders(const std::filesystem::path& folder);

// Prints a command's result. A closed pipe is a failure like any other.
void write_standard_output(std::string_view text);

// For the names of files that are kept by content.
inline constexpr size_t kDigestSize = 32;
std::string digest(std::string_view bytes);
std::string digest(const std::vector<std::string>& parts);
// Stands for a file that is too large to read on every build.
std::string stamp(const std::filesystem::path& file);

}  // namespace jird
