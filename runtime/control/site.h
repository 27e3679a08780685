// A check or a call in the source. Library code has no file, and takes the place of its caller.
//
// A site holds no pointer, only distances from itself, of which 0 stands for none. So a table of
// them is plain bytes, which cost clang and the loader next to nothing.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/vm.h"

// It is aligned, so that its address passes for a fixnum.
struct alignas(8) jird_site {
  int32_t to_file = 0;
  int32_t to_who = 0;
  int32_t to_expected = 0;
  int32_t to_procedure = 0;
  int32_t to_caller = 0;
  uint32_t line = 0;
  uint16_t column = 0;
  uint16_t text_hash = 0;          // of the line, so that an edited file is not quoted
  uint8_t fault = 0;               // a `jird_fault`
  bool is_unary = false;           // it is a call of `who` with one argument
  bool is_tail = false;            // in the source, nothing waits here while the call runs
  bool is_one_of_several = false;  // of the calls that share one copy of a procedure's code

  [[nodiscard]] const char* file() const { return follow(to_file); }
  // What is called or fails there; null for the caller's.
  [[nodiscard]] const char* who() const { return follow(to_who); }
  // "a pair"
  [[nodiscard]] const char* expected() const { return follow(to_expected); }
  // The one that it lies in; null at the top level.
  [[nodiscard]] const char* procedure() const { return follow(to_procedure); }
  // The call that waits for that procedure, if the optimizer has left it without a frame.
  [[nodiscard]] const jird_site* caller() const {
    return reinterpret_cast<const jird_site*>(follow(to_caller));
  }

 private:
  [[nodiscard]] const char* follow(int32_t distance) const {
    if (distance == 0) return nullptr;
    return reinterpret_cast<const char*>(reinterpret_cast<intptr_t>(this) + distance);
  }
};
static_assert(sizeof(jird_site) == 4 * sizeof(uint64_t));

namespace jird {

// A site of the runtime's own, which says who fails.
struct NamedSite {
  jird_site site{.to_who = sizeof(jird_site)};
  char who[8] = "";
};

}  // namespace jird
