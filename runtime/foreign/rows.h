// The primitives that `c-lambda` adds to the table. They have the flag `Foreign`.
#pragma once

#include <string>

#include "runtime/prim_table.h"

namespace jird {

// The C of one module.
struct ForeignCode {
  std::string text;
  std::string file;  // the Scheme source
  std::string cc_options;
  std::string ld_options;

  auto operator<=>(const ForeignCode&) const = default;
};

// The body is the C function `c_name`. Bytecode calls it through the `jird_foreign_entry` whose
// name is `c_name` and then `kEntrySuffix`.
struct ForeignRow {
  std::string c_name;
  std::vector<TypeBits> params;
  TypeBits result;
  bool fails;
  // Only the primitive that initializes a module's C has any. The module calls it before the
  // others, so every program that needs the C holds that call.
  ForeignCode code = {};

  auto operator<=>(const ForeignRow&) const = default;
};

constexpr std::string_view kEntrySuffix = "_entry";

// Equal rows get the same id. Throws if the table is full.
PrimId add_foreign_row(const ForeignRow& row);
const ForeignRow& foreign_row(PrimId id);

}  // namespace jird
