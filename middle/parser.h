#pragma once

#include <filesystem>

#include "frontend/diagnostics.h"
#include "middle/ir.h"

namespace jird::ir {

// Reads what printer.h writes into an empty program, and verifies it. The first function is `main`.
// Origins and types are not part of the text.
void parse(const SourceFile& file, Diagnostics& diagnostics, Program& program);
void parse(const std::filesystem::path& path, SourceMap& sources, Diagnostics& diagnostics,
           Program& program);

}  // namespace jird::ir
