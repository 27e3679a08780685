// The writing of whole files. Each of these gives the cause of a failure.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace jird {

// Starts the name of each unfinished file or folder.
inline constexpr std::string_view kTemporaryPrefix = ".jird-";
inline constexpr auto kDataPermissions = std::filesystem::perms(0666);

// A new file gets these permissions, less the umask.
std::error_code write_file(const std::filesystem::path& file, std::string_view bytes,
                           std::filesystem::perms permissions = kDataPermissions);

// A reader sees the old file or the whole new one, and a failure leaves only the old one.
std::error_code replace_file(const std::filesystem::path& file, std::string_view bytes,
                             std::filesystem::perms permissions = kDataPermissions);

}  // namespace jird
