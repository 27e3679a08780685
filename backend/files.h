// Whole-file operations. A failure is a `std::runtime_error` that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace jird {

[[noreturn]] void throw_file_error(std::string_view verb, const std::filesystem::path& file,
                                   std::error_code cause);
// The same, with `errno` as the cause.
[[noreturn]] void throw_file_error(std::string_view verb, const std::filesystem::path& file);

std::string read_whole_file(const std::filesystem::path& file);
void write_whole_file(const std::filesystem::path& file, std::string_view text);

// For the names of files that are kept by content.
std::string digest(std::string_view bytes);
std::string digest(const std::vector<std::string>& parts);
// Stands for a file that is too large to read on every build.
std::string stamp(const std::filesystem::path& file);

// Sets a file's modification time to now. False if the file is missing, empty or not ours.
bool mark_used(const std::filesystem::path& file);

}  // namespace jird
