// What a module has declared, while it is being expanded.
#pragma once

#include <unordered_map>

#include "frontend/expand/expander.h"

namespace jird {

// Names that came from one module.
struct ImportSet {
  Module* source;
  int phase;  // the importer's, at which the source runs
  std::vector<Export> names;
};

struct Declarations {
  struct ExportSpec {
    Syntax* syntax;
    int phase;
  };

  std::vector<ImportSet> imports;
  std::vector<ExportSpec> exports;
  bool import_failed = false;
};

// By the module at phase 0.
using DeclarationTable = std::unordered_map<const Module*, Declarations>;

// Of the current module, at all of its phases.
inline Declarations& declarations(Expander& x) {
  return x.state<DeclarationTable>()[&x.environment.module().at_phase(0)];
}

}  // namespace jird
