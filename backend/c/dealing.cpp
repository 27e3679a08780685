#include "backend/c/dealing.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "runtime/symbols.h"

namespace jird::c {
namespace {

// How many of the functions go in the next unit.
size_t find_cut(std::span<const WrittenFunction> functions, size_t unit_bytes) {
  size_t cut = 0;
  std::optional<std::pair<bool, int64_t>> best;
  size_t bytes = 0;
  for (size_t i = 0; i < functions.size(); ++i) {
    const std::pair rank(!functions[i].starts_piece, hash_text(functions[i].name));
    if (bytes >= unit_bytes / 2 && (!best || rank < *best)) {
      best = rank;
      cut = i;
    }
    bytes += functions[i].text.size();
    if (best && bytes > unit_bytes * 3 / 2) return cut;
  }
  return functions.size();
}

}  // namespace

size_t size_of_text(std::span<const WrittenFunction> functions) {
  size_t bytes = 0;
  for (const WrittenFunction& function : functions) bytes += function.text.size();
  return bytes;
}

std::vector<std::span<WrittenFunction>> deal(std::span<WrittenFunction> functions,
                                             size_t unit_bytes) {
  std::vector<std::span<WrittenFunction>> runs;
  while (!functions.empty()) {
    runs.push_back(functions.first(find_cut(functions, unit_bytes)));
    functions = functions.subspan(runs.back().size());
  }
  return runs;
}

std::string join_functions(std::span<WrittenFunction> functions) {
  Declarations declarations;
  for (WrittenFunction& function : functions) declarations.merge(function.declarations);
  std::string text;
  for (const std::string& declaration : declarations) text.append(declaration) += '\n';
  text.reserve(text.size() + 1 + size_of_text(functions));
  text += '\n';
  for (WrittenFunction& function : functions) text += std::exchange(function.text, {});
  return text;
}

}  // namespace jird::c
