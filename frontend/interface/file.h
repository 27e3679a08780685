// An interface file: a skippable zstd frame with the compiler's stamp and a checksum, and then one
// frame of content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/compiler_stamp.h"

namespace jird::interface {

uint64_t hash_bytes(std::string_view bytes);

std::string pack(std::string_view content, uint64_t stamp = kCompilerStamp);
// For an executable on another target, which is built with JIRD_WITHOUT_ZSTD.
std::string pack_uncompressed(std::string_view content, uint64_t stamp = kCompilerStamp);
// Refuses what is damaged, or has another stamp.
std::optional<std::string> unpack(std::string_view bytes, uint64_t stamp = kCompilerStamp);

// As `SourceMap` keeps a file's text.
std::string_view without_byte_order_mark(std::string_view text);

// Gives nothing unless the path leads to a regular file that can be read.
std::optional<std::string> read_file(const std::filesystem::path& path);

}  // namespace jird::interface
