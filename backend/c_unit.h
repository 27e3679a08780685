#pragma once

#include <string>

namespace jird {

// One C file of a program. It includes "runtime/abi/unit.h" and nothing else.
struct CUnit {
  std::string name;  // a file name without the extension, unique in the program
  std::string text;
  bool optimize;  // false for data, and for code that gains too little from clang's optimizer
};

}  // namespace jird
