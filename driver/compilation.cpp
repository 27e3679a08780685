#include "driver/compilation.h"

#include <fmt/core.h>

#include <deque>
#include <optional>
#include <set>
#include <stdexcept>

#include "backend/c/debug_info.h"
#include "backend/c/entry.h"
#include "backend/c/units.h"
#include "backend/evaluator/session.h"
#include "backend/externals.h"
#include "backend/files.h"
#include "backend/lower.h"
#include "backend/target.h"
#include "backend/unit_plan.h"
#include "driver/installation.h"
#include "driver/stopwatch.h"
#include "frontend/compiler_stamp.h"
#include "frontend/interface/file.h"
#include "frontend/libraries/target.h"
#include "middle/build_ssa.h"
#include "middle/explain/ledger.h"
#include "middle/parser.h"
#include "middle/passes/passes.h"
#include "middle/pipeline.h"
#include "middle/printer.h"

namespace jird {

std::vector<std::string_view> pass_names() {
  std::vector<std::string_view> names;
  for (const ir::Pass& pass : ir::pipeline()) names.push_back(pass.name);
  return names;
}

std::vector<std::string> optimization_names() {
  std::vector<std::string> names;
  for (const ir::Pass& pass : ir::pipeline()) {
    if (!pass.required) names.emplace_back(pass.name);
  }
  return names;
}

struct Compilation::State {
  explicit State(CompileOptions given)
      : options(std::move(given)), session(machine.vm(), search_path(options.library_dirs)) {
    set_target(session.frontend.expander(), target_platform(options.toolchain));
  }

  LinkedProgram& link(ast::Node* result = nullptr) {
    closed = Linker::link_closed(*source, result);
    if (!closed) plan = UnitPlan::for_program(*source);
    return closed ? *closed : plan->source;
  }

  CompileOptions options;
  Stopwatch stopwatch{options.passes.shows_times};
  Machine machine;
  Session session;
  SourceMap& sources = session.sources;
  Diagnostics& diagnostics = session.diagnostics;
  std::filesystem::path file;
  Module* source = nullptr;
  std::optional<LinkedProgram> closed;
  std::optional<UnitPlan> plan;  // if the program evaluates
  ir::Program program{session.datums};
};

Compilation::Compilation(CompileOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}
Compilation::~Compilation() = default;

bool Compilation::load(const std::filesystem::path& file) {
  State& s = *state_;
  s.file = file;
  if (file.extension() == ".ir") {
    ir::parse(file, s.sources, s.diagnostics, s.program);
  } else {
    s.source = s.session.frontend.load_program(file);
  }
  s.diagnostics.print();
  s.stopwatch.end_step("frontend");
  return s.diagnostics.error_count() == 0 &&
         !(s.options.warnings_are_errors && s.diagnostics.warning_count() != 0);
}

std::optional<std::string> Compilation::fingerprint() {
  State& s = *state_;
  if (s.source == nullptr) return std::nullopt;
  std::vector<Module*> modules = s.session.frontend.modules();
  modules.push_back(s.source);
  const std::optional<uint64_t> expanded = s.session.frontend.interfaces().fingerprint(modules);
  if (!expanded) return std::nullopt;
  std::vector<std::string> parts = s.options.passes.skipped;
  parts.push_back(fmt::format("{} {} {} {}", kCompilerStamp, *expanded, s.options.optimize,
                              s.options.passes.counts_checks));
  if (s.options.passes.has_probes) parts.emplace_back("probes");
  // A debugger is given whole paths.
  if (s.options.has_lines) parts.push_back(std::filesystem::current_path());
  for (const std::string_view feature : target_platform(s.options.toolchain).features()) {
    parts.emplace_back(feature);
  }
  // Errors name places, and quote lines.
  std::set<std::string> files;
  for (uint32_t offset = 1; offset < s.sources.size();) {
    const SourceFile& file = s.sources.file_of({offset, offset});
    if (!file.is_library) files.insert(file.path + digest(file.text));
    offset += file.text.size() + 1;
  }
  parts.insert(parts.end(), files.begin(), files.end());
  return digest(parts);
}

void Compilation::run_passes(std::string_view last) {
  State& s = *state_;
  if (s.source != nullptr) ir::build_ssa(s.link(), s.sources, s.program);
  if (s.options.has_lines) c::keep_procedures_apart(s.program);
  // IR text is there to test one pass, or else the backend.
  const std::string_view first = s.source ? "" : last;
  ir::run_pipeline(s.program,
                   {.optimize = s.options.optimize,
                    .first = first,
                    .last = last,
                    .skipped = s.options.passes.skipped,
                    .on_finish = [&](std::string_view pass) { s.stopwatch.end_step(pass); }});
  if (s.options.passes.counts_checks) ir::count_checks(s.program);
}

Explanation Compilation::explain() {
  State& s = *state_;
  if (s.source == nullptr) throw std::runtime_error("only source code can be explained");
  const Span start = s.sources.span_at(s.file.string(), 1, 1);
  if (!start) return {};
  ast::Store store;
  LinkedProgram& linked = s.link(ir::exposed_values(*s.source, store, s.session.datums));
  ir::drop_call_of_main(*s.source, linked);

  ir::Ledger ledger(s.program, ir::Subject(s.sources, s.sources.file_of(start), linked));
  ir::build_ssa(linked, s.sources, s.program);
  ledger.open();
  ir::run_pipeline(s.program, {});
  return ledger.close();
}

const SourceMap& Compilation::sources() const { return state_->sources; }

std::string Compilation::print_ir() const { return ir::print(state_->program); }

CProgram Compilation::emit_c() {
  State& s = *state_;
  vm::Code code = vm::lower(s.program);
  code.has_lines = s.options.has_lines;
  code.has_probes = s.options.passes.has_probes;
  std::vector<CUnit> units =
      c::write_units(s.program, std::move(code), s.sources, s.options.optimize,
                     s.plan ? &s.plan->options : nullptr);
  s.stopwatch.end_step("C");
  if (!s.plan) return {Product::Executable, std::move(units), externals_of(s.program)};

  // It may import any module of the prelude, or one that it was built from, wherever it runs.
  const SearchPath paths = search_path();
  for (const std::string& id : library_modules(LibraryPart::Prelude)) {
    if (s.session.frontend.load_module(id) == nullptr) {
      throw std::runtime_error("jird's own module :" + id + " does not load");
    }
  }
  std::vector<EmbeddedInterface> interfaces =
      s.session.frontend.interfaces().bundle(s.session.frontend.modules());
  // An evaluator that is built for the target has no zstd, and cannot load this machine's code.
  const bool is_rebuilt = Target(s.options.toolchain).needs_own_runtime;
  std::deque<std::string> uncompressed;
  for (EmbeddedInterface& each : interfaces) {
    if (const auto content = is_rebuilt ? interface::unpack(each.bytes) : std::nullopt) {
      each.bytes = uncompressed.emplace_back(interface::pack_uncompressed(*content));
    }
  }
  const bool loads_code = !is_rebuilt && !s.options.toolchain.is_static;
  units.push_back(c::write_hosted_main(interfaces, paths.stdlib_dir,
                                       loads_code ? paths.stdlib_interface_dir : ""));
  Externals externals = externals_of(s.program);
  units.push_back(write_linked_bodies(externals));
  return {Product::HostedExecutable, std::move(units), std::move(externals)};
}

}  // namespace jird
