#include "driver/type_commands.h"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>

#include "frontend/deep_stack.h"
#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "runtime/runtime.h"

namespace jird {
namespace {

constexpr SourceError<> kNotOneType{"not-one-type", "expected exactly one type"};

std::optional<TypeId> read_type(const SourceFile& file, Datums& datums, Diagnostics& diagnostics,
                                const TypeScope& scope) {
  SyntaxStore store(datums);
  const auto data = read_syntax(file, false, datums.vm(), store, diagnostics, Dialect::Gerbil);
  if (!data) return std::nullopt;
  if (data->size() == 1) return parse_type(data->front(), datums, diagnostics, scope);
  diagnostics.report(
      kNotOneType, data->empty() ? Span{file.first_offset, file.first_offset} : (*data)[1]->span());
  return std::nullopt;
}

std::string answer(TypeQuestion question, TypeTable& table, TypeId a, TypeId b) {
  switch (question) {
    case TypeQuestion::Subtype:
      return table.is_subtype(a, b) ? "true" : "false";
    case TypeQuestion::Overlaps:
      return table.overlaps(a, b) ? "true" : "false";
    case TypeQuestion::Refine:
      return table.print(table.refine(a, b));
    case TypeQuestion::Normalize:
      return table.print(a);
  }
}

}  // namespace

int answer_type_question(TypeQuestion question, const std::vector<std::string>& operands) {
  return run_on_deep_stack([&] {
    Machine machine;
    Datums datums(machine.vm());
    SourceMap sources;
    Diagnostics diagnostics(sources);
    const TypeScope scope{.allows_function = question == TypeQuestion::Normalize};
    std::vector<std::optional<TypeId>> types;
    for (const std::string& text : operands) {
      const SourceFile& file = sources.add(types.empty() ? "<A>" : "<B>", text, false);
      types.push_back(read_type(file, datums, diagnostics, scope));
    }
    diagnostics.print();
    if (diagnostics.error_count() != 0) return EXIT_FAILURE;
    fmt::print("{}\n", answer(question, datums.types(), *types.front(), *types.back()));
    return EXIT_SUCCESS;
  });
}

}  // namespace jird
