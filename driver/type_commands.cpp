#include "driver/type_commands.h"

#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <optional>

#include "backend/files.h"
#include "driver/commands.h"
#include "driver/descriptions.h"
#include "frontend/deep_stack.h"
#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "runtime/runtime.h"

namespace jird {
namespace {

enum class TypeQuestion { Subtype, Overlaps, Refine, Normalize };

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
    write_standard_output(
        fmt::format("{}\n", answer(question, datums.types(), *types.front(), *types.back())));
    return EXIT_SUCCESS;
  });
}

struct TypeRequest : Request {
  TypeQuestion question = {};
  std::vector<std::string> types;
};

int types_command(const TypeRequest& request) {
  const size_t count = request.question == TypeQuestion::Normalize ? 1 : 2;
  if (request.types.size() != (request.file.empty() ? count : 0)) {
    throw cli::UsageError{"give just one of FILE, --subtype, --overlaps, --refine and --normalize"};
  }
  return request.types.empty() ? print_types(request.file, request.library_dirs)
                               : answer_type_question(request.question, request.types);
}

}  // namespace

cli::Command describe_types() {
  const auto request = std::make_shared<TypeRequest>();
  const auto ask = [&](const char* name, TypeQuestion question, const char* summary) {
    return cli::Option{.names = {name},
                       .value = question == TypeQuestion::Normalize ? "A" : "A B",
                       .summary = summary,
                       .into = [request, question](const std::string& type) {
                         request->question = question;
                         request->types.push_back(type);
                       }};
  };
  const std::vector<cli::Option> questions = {
      ask("--subtype", TypeQuestion::Subtype, "Print whether every value of A is in B"),
      ask("--overlaps", TypeQuestion::Overlaps, "Print whether some value is in both"),
      ask("--refine", TypeQuestion::Refine, "Print the type of the values in both"),
      ask("--normalize", TypeQuestion::Normalize, "Print the normal form of A"),
  };
  return {
      .name = "types",
      .summary = "Show the types of a file, or compare and simplify types",
      .usages = {"[OPTION...] FILE", "--subtype | --overlaps | --refine A B", "--normalize A"},
      .operands = {{.name = "FILE",
                    .summary = "Print the type of each of its top-level variables",
                    .into = &request->file,
                    .is_optional = true}},
      .options = cli::joined(questions, source_options(*request)),
      .examples =
          {
              {"jird types hello.ss", "Print the type of each definition"},
              {"jird types --subtype '(list fixnum)' '(list-of real)'", "Print `true`"},
          },
      .variables = source_variables(),
      .run = [request] { return types_command(*request); },
  };
}

}  // namespace jird
