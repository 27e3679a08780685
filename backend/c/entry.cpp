#include "backend/c/entry.h"

#include <fmt/core.h>

#include <cstring>
#include <unordered_map>

#include "backend/evaluator/native_units.h"
#include "frontend/c_string.h"
#include "frontend/compiler_stamp.h"
#include "frontend/interface/file.h"

namespace jird::c {
namespace {

constexpr std::string_view kRoots = R"(
// The linker marks the ends of the JIRD_MUTABLE section, if there is one.
extern jird_value __start_jird_roots[] __attribute__((weak, visibility("hidden")));
extern jird_value __stop_jird_roots[] __attribute__((weak, visibility("hidden")));
)";

// Defines a static array in `text`, and returns its address and length as two initializers.
std::string define_table(std::string& text, std::string_view type, const std::string& name,
                         const std::vector<std::string>& rows) {
  if (rows.empty()) return "0, 0";
  text += fmt::format("static {} const {}[] = {{\n", type, name);
  for (const std::string& row : rows) text += "  " + row + ",\n";
  text += "};\n";
  return fmt::format("{}, {}", name, rows.size());
}

}  // namespace

std::string write_main(const ir::Program& program, const vm::Code& code, Statics& statics,
                       Declarations& declarations) {
  std::string text(kRoots);
  const std::string symbols = statics.symbol_table();
  return text + fmt::format(R"(
int main(int argc, char** argv) {{
  const jird_program program = {{{}, __start_jird_roots, __stop_jird_roots, {}}};
  return jird_run_program(&program, argc, argv);
}}
)",
                            statics.code(code.procedures[program.main].first, declarations),
                            symbols);
}

std::string write_unit_tables(const ir::Program& program, Statics& statics, const UnitOptions& unit,
                              Declarations& declarations) {
  const Stamps stamps(unit);
  const auto identify = [&](const Module& module) {
    return fmt::format("{}, {:#x}ul", c_string_literal(unit_key(module)), stamps.in_c(module));
  };
  std::vector<std::string> imports;
  imports.reserve(unit.imports.size());
  for (const Module* module : unit.imports) imports.push_back('{' + identify(*module) + '}');
  std::unordered_map<const ast::Variable*, std::string> slots;
  for (ir::GlobalId id{0}; id.index < program.globals.size(); ++id.index) {
    const ast::Variable* variable = program.globals[id].shared;
    if (variable == nullptr) continue;
    const std::string& slot = slots[variable] = statics.global(id, declarations);
    if (statics.is_imported(id)) {
      imports.push_back(
          fmt::format("{{{}, {}, &{}}}", identify(*variable->module), variable->index, slot));
    }
  }

  std::string text(kRoots);
  std::vector<std::string> modules;
  for (const Module* module : unit.modules) {
    std::vector<std::string> rows;
    rows.reserve(module->variable_count());
    for (const ast::Variable* variable : module->defined_variables()) {
      rows.push_back(slots.try_emplace(variable, "0").first->second);
    }
    const std::string name = fmt::format("slots{}", modules.size());
    modules.push_back(fmt::format("{{{}, {}}}", identify(*module),
                                  define_table(text, "jird_value*", name, rows)));
  }
  const std::string module_table = define_table(text, "jird_unit_module", "modules", modules);
  const std::string import_table = define_table(text, "jird_unit_import", "imports", imports);
  return text + fmt::format(R"(
extern const uint64_t stamp_{0};
const jird_unit jird_unit_{0} = {{
  {1}, __start_jird_roots, __stop_jird_roots, {2}, {3}, &stamp_{0}}};
)",
                            unit.tag,
                            statics.constant(program[program.main].value,
                                             statics.pieces().of(program.main), declarations),
                            module_table, import_table);
}

std::string write_stamp(const UnitOptions& unit) {
  return fmt::format("const uint64_t stamp_{} = {:#x}ul;\n", unit.tag, kCompilerStamp);
}

// Two versions of a module have one key, so a blank holds the position too.
Stamps::Stamps(const UnitOptions& unit) {
  if (!unit.has_blank_stamps) return;
  for (const auto* modules : {&unit.modules, &unit.imports}) {
    for (const Module* module : *modules) {
      if (module->is_stdlib) continue;
      const uint64_t blank = interface::hash_bytes(unit_key(*module)) + blanks_.size();
      blanks_.emplace(module, blank);
      by_blank_.emplace(blank, module->stamp);
    }
  }
}

uint64_t Stamps::in_c(const Module& module) const {
  const auto found = blanks_.find(&module);
  return found != blanks_.end() ? found->second : module.stamp;
}

// A blank is a hash of 64 bits, so nothing else in the file looks like one.
void Stamps::fill_in(std::string& linked) const {
  for (size_t at = 0; at + sizeof(uint64_t) <= linked.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, &linked[at], sizeof word);
    if (const auto found = by_blank_.find(word); found != by_blank_.end()) {
      std::memcpy(&linked[at], &found->second, sizeof word);
    }
  }
}

CUnit write_hosted_main(std::span<const EmbeddedInterface> interfaces,
                        const std::filesystem::path& stdlib_dir,
                        const std::filesystem::path& native_dir) {
  std::vector<std::string> rows;
  for (const auto& [id, path, bytes] : interfaces) {
    rows.push_back(fmt::format("{{{}, {}, {}, {}}}", c_string_literal(id), c_string_literal(path),
                               c_string_literal(bytes), bytes.size()));
  }
  std::string text(kUnitHeader);
  const std::string table = define_table(text, "jird_embedded_interface", "interfaces", rows);
  text += fmt::format(R"(
extern const jird_unit jird_unit_program;

int main(int argc, char** argv) {{
  const jird_hosted_program program = {{&jird_unit_program, {}, {}, {}}};
  return jird_run_hosted(&program, argc, argv);
}}
)",
                      table, c_string_literal(stdlib_dir.string()),
                      c_string_literal(native_dir.string()));
  return {"main", std::move(text), false};
}

}  // namespace jird::c
