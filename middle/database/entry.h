// An entry of the database, and how it is read from entries.def and from a primitive's row.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/types/type_match.h"
#include "middle/type.h"

namespace jird::ir {

struct Call;
using Special = void (*)(Call& call);

// One arrow of an entry.
struct Arm {
  TypeId written;
  ArrowType arrow;  // its variables belong to the database's match
  bool is_polymorphic = false;
  // The same without variables, and with ranges. The last parameter may stand for the rest.
  std::vector<Type> params = {};
  Type result = {};

  [[nodiscard]] const Type& param(size_t index) const {
    return params[std::min(index, params.size() - 1)];
  }
};

// Positions count from 0.
struct Entry {
  struct Bounds {
    size_t container;
    size_t start;
  };
  struct Callback {
    size_t procedure;
    std::vector<Type> args;
  };

  std::optional<PrimId> prim = {};
  const Entry* open_coded = nullptr;  // serves for the counts that its primitive takes
  std::vector<Arm> arms = {};
  bool is_clean = false;
  bool runs_code = true;
  std::vector<Type> if_true = {};
  std::vector<Type> if_false = {};
  std::optional<size_t> index = {};
  std::optional<Bounds> bounds = {};
  std::optional<size_t> divisor = {};
  std::optional<Callback> callback = {};
  Special special = nullptr;
};

// The text of each entry, by module and name.
using EntryTexts =
    std::unordered_map<std::string_view, std::unordered_map<std::string_view, std::string_view>>;
constexpr std::string_view kPrimitivesModule = "primitives";
const EntryTexts& entry_texts();
// Of any text in that notation.
EntryTexts read_entry_texts(std::string_view rest);

std::optional<std::string_view> find_text(const EntryTexts& texts, std::string_view module,
                                          std::string_view name);
// The text of a primitive's entry may be empty.
Entry parse_entry(std::string_view text, std::optional<PrimId> prim, Datums& datums,
                  TypeMatch& match);

}  // namespace jird::ir
