#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "runtime/foreign/rows.h"

namespace jird {

constexpr std::string_view kUnitHeader = "#include \"runtime/abi/unit.h\"\n\n";

// One C file of a program. It starts with `kUnitHeader`, and includes nothing else.
struct CUnit {
  std::string name;  // a file name without the extension, unique in the program
  std::string text;
  bool optimize;  // false for data, and for code that gains too little from clang's optimizer
};

enum class Product : uint8_t {
  Executable,
  HostedExecutable,  // it carries the evaluator and the native prelude
  Object,
  SharedObject,
  ForeignLibrary,  // the C of one of the user's modules, for the evaluator to load
};

// What `External` primitives need.
struct Externals {
  std::set<std::string> libraries = {};  // each by the name of its file in runtime/external/
  std::vector<ForeignCode> code;
};

struct CProgram {
  Product product = Product::Executable;
  std::vector<CUnit> units = {};
  Externals externals = {};
};

}  // namespace jird
