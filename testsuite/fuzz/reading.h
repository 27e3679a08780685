#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/reader.h"
#include "testsuite/fuzz/target.h"

namespace jird::fuzz {

// What the compiler's reader needs, with a new table of types.
struct Reading {
  static constexpr size_t kInputsPerMachine = 200;

  std::optional<std::vector<Syntax*>> read(std::string_view text, Dialect dialect) {
    const SourceFile& file = sources.add("input", std::string(text), false);
    return read_syntax(file, false, vm, store, diagnostics, dialect);
  }

  Vm* vm = renewed_every<Machine>(kInputsPerMachine).vm();
  Datums datums{vm};
  SourceMap sources;
  Diagnostics diagnostics{sources};
  SyntaxStore store{datums};
};

}  // namespace jird::fuzz
