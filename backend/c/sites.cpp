#include "backend/c/sites.h"

#include <fmt/core.h>

#include "frontend/c_string.h"

namespace jird::c {

std::string Sites::address(PieceId user, size_t position, Declarations& declarations) const {
  const std::string& name = statics_.pieces()[user].name;
  declarations.insert(fmt::format("extern const jird_site s_{}[];", name));
  return fmt::format("s_{} + {}", name, position);
}

// The assembler takes bytes many times faster than clang takes rows.
std::string Sites::definitions() {
  const auto [bytes, starts] = table_.pack();
  std::string text = "__asm__(\n";
  const auto line = [&](const std::string& directive) {
    text += c_string_literal(directive + '\n') + '\n';
  };
  line(".pushsection .rodata\n.balign 8");
  for (uint32_t group = 0; group + 1 < starts.size(); ++group) {
    const size_t size = starts[group + 1] - starts[group];
    if (size == 0) continue;
    line(fmt::format(".globl s_{0}\ns_{0}: .ascii {1}", statics_.pieces()[{group}].name,
                     c_string_literal(std::string_view(bytes).substr(starts[group], size))));
  }
  line(".ascii " + c_string_literal(std::string_view(bytes).substr(starts.back())));
  line(".popsection");
  return text + ");\n";
}

std::string write_procedure_names(const ir::Program& program, const vm::Code& code,
                                  const Statics& statics, Declarations& declarations) {
  std::string rows;
  size_t count = 0;
  const auto add = [&](const std::string& entry, Datum name) {
    rows += fmt::format("  {{{}, {}}},\n", entry, c_string_literal(program.datums.name(name)));
    ++count;
  };
  for (const ir::FunctionId id : program.live) {
    const ir::Function& function = program[id];
    if (function.escapes && function.origin.who && id != program.main)
      add(statics.code(code.procedures[id].first, declarations), *function.origin.who);
  }
  for (const Statics::Chooser& chooser : statics.choosers()) {
    const std::string& name = program[chooser.home].name;
    if (name.empty()) continue;
    declarations.insert(fmt::format("jird_code {};", chooser.name));
    add(chooser.name, program.datums.symbol(name));
  }
  if (count == 0) return "";
  return fmt::format(R"(
static const jird_code_name code_name_rows[] = {{
{}}};
static jird_code_names code_names = {{code_name_rows, {}}};
__attribute__((constructor)) static void add_names(void) {{ jird_add_names(&code_names); }}
__attribute__((destructor)) static void remove_names(void) {{ jird_remove_names(&code_names); }}
)",
                     rows, count);
}

}  // namespace jird::c
