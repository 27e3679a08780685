#include "backend/c/debug_info.h"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "runtime/text/excerpt.h"

namespace jird::c {
namespace {

constexpr std::string_view kNameSeparator = "`jird`";

constexpr std::string_view kStackNoteDeclaration =
    "extern jird_vm* volatile jird_noted_vm;\nextern jird_value* volatile jird_noted_sp;\n";
constexpr std::string_view kStackPrinter = R"(jird_vm* volatile jird_noted_vm;
jird_value* volatile jird_noted_sp;
__attribute__((used, retain)) void jird_bt(void) {
  if (jird_noted_sp != 0) jird_backtrace(jird_noted_vm, jird_noted_sp);
}
)";

// A literal that names a symbol or a file may hold no numeric escape.
std::string quoted_name(std::string_view name) {
  std::string text = "\"";
  while (!name.empty()) {
    if (name[0] == '"' || name[0] == '\\') text += '\\';
    move_printable_char(name, text);
  }
  return text + '"';
}

std::string scheme_name(const ir::Program& program, ir::FunctionId id) {
  const ir::Function& function = program[id];
  if (id == program.main) return "top level";
  if (!function.origin.procedure) return function.name.empty() ? function.home : function.name;
  const std::string title = program.datums.name(*function.origin.procedure);
  // A copy of library code has the place of the call that it was made for.
  const bool is_own = title.starts_with(function.name.empty() ? "lambda" : function.name);
  return is_own ? title : (function.name.empty() ? "lambda" : function.name) + " in " + title;
}

// The entry for known calls has the bare name, so that a breakpoint on it is met once in each call.
std::string symbol_for(const ir::Program& program, const vm::Code& code, vm::SegmentId segment) {
  const ir::FunctionId function = code.segments[segment].function;
  const vm::Procedure& procedure = code.procedures[function];
  std::string name = scheme_name(program, function);
  // The linker takes `@` for a version, and clang gives a meaning to these prefixes.
  std::ranges::replace(name, '@', '_');
  if (name.starts_with(".L") || name.starts_with("llvm.")) name.insert(0, "_");
  if (segment == procedure.body) return name;
  return fmt::format("{}.{}", name, segment.index - procedure.first.index);
}

template <typename Header>
Header header_at(const std::string& bytes, size_t offset) {
  Header header{};
  bytes.copy(reinterpret_cast<char*>(&header), sizeof header, offset);
  return header;
}

}  // namespace

void keep_procedures_apart(ir::Program& program) {
  for (const ir::FunctionId id : program.live) {
    ir::Function& function = program[id];
    function.stays_apart = function.origin.span && !function.name.empty() && !function.is_entry &&
                           program[function.value].floats;
  }
}

const ir::Origin& start_of(const ir::Program& program, const vm::Segment& segment) {
  if (segment.origin.span) return segment.origin;
  for (const vm::Block& block : segment.blocks) {
    for (const vm::Step& step : block.steps) {
      if (!step.slot && program[step.value].origin.span) return program[step.value].origin;
    }
  }
  return program[segment.function].origin;
}

std::string line_directive(const SourceMap& sources, Span span) {
  const Location place = sources.locate(span);
  return fmt::format("#line {} {}\n", place.line,
                     quoted_name(std::filesystem::absolute(place.file->path).string()));
}

// Tools prefer a strong symbol to its weak alias.
std::string debugged_function(const ir::Program& program, const vm::Code& code,
                              const SourceMap& sources, vm::SegmentId segment,
                              std::string_view name) {
  const std::string symbol =
      quoted_name(fmt::format("{}{}{}", symbol_for(program, code, segment), kNameSeparator, name));
  std::string text = fmt::format(
      "jird_code d{0} __asm__({1});\njird_code {0} __attribute__((weak, alias({1})));\n", name,
      symbol);
  text += kStackNoteDeclaration;
  if (segment == code.procedures[program.main].first) text += kStackPrinter;
  const Span span = start_of(program, code.segments[segment]).span;
  text += span ? line_directive(sources, span) : "__attribute__((nodebug)) ";
  return text + fmt::format("JIRD_CODE(d{})", name);
}

// Only sections that are not loaded, so that no string of the program's can change.
void reveal_scheme_names(std::string& executable) {
  const auto file = header_at<Elf64_Ehdr>(executable, 0);
  for (size_t i = 0; i < file.e_shnum; ++i) {
    const auto section = header_at<Elf64_Shdr>(executable, file.e_shoff + i * file.e_shentsize);
    const bool holds_names = section.sh_type == SHT_STRTAB || (section.sh_flags & SHF_STRINGS) != 0;
    if (!holds_names || (section.sh_flags & SHF_ALLOC) != 0) continue;
    const auto names = std::string_view(executable).substr(section.sh_offset, section.sh_size);
    for (size_t at = 0; (at = names.find(kNameSeparator, at)) != std::string_view::npos;)
      executable[section.sh_offset + at] = '\0';
  }
}

}  // namespace jird::c
