#include "driver/compilation.h"

#include <cstdlib>

#include "backend/c/units.h"
#include "backend/evaluator/session.h"
#include "backend/lower.h"
#include "driver/installation.h"
#include "middle/build_ssa.h"
#include "middle/parser.h"
#include "middle/pipeline.h"
#include "middle/printer.h"

namespace jird {

std::vector<std::string_view> pass_names() {
  std::vector<std::string_view> names;
  for (const ir::Pass& pass : ir::pipeline()) names.push_back(pass.name);
  return names;
}

struct Compilation::State {
  explicit State(CompileOptions given)
      : options(std::move(given)),
        session(machine.vm(),
                search_path({options.library_dirs.begin(), options.library_dirs.end()})) {}

  CompileOptions options;
  Machine machine;
  Session session;
  SourceMap& sources = session.sources;
  Diagnostics& diagnostics = session.diagnostics;
  Module* source = nullptr;
  ir::Program program{session.datums};
};

Compilation::Compilation(CompileOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}
Compilation::~Compilation() = default;

bool Compilation::load(const std::filesystem::path& file) {
  State& s = *state_;
  if (file.extension() == ".ir") {
    ir::parse(file, s.sources, s.diagnostics, s.program);
  } else {
    s.source = s.session.frontend.load_program(file);
  }
  s.diagnostics.print();
  return s.diagnostics.error_count() == 0 &&
         !(s.options.warnings_are_errors && s.diagnostics.warning_count() != 0);
}

void Compilation::run_passes(std::string_view last) {
  State& s = *state_;
  if (s.source) ir::build_ssa(Linker().link(*s.source), s.sources, s.program);
  // IR text is there to test one pass, or else the backend.
  const std::string_view first = s.source ? "" : last;
  ir::run_pipeline(s.program, {.optimize = s.options.optimize,
                               .first = first,
                               .last = last,
                               .verify_each = std::getenv("JIRD_VERIFY_IR") != nullptr});
}

std::string Compilation::print_ir() const { return ir::print(state_->program); }

std::vector<CUnit> Compilation::emit_c() const {
  return c::write_units(state_->program, vm::lower(state_->program), state_->sources,
                        state_->options.optimize);
}

}  // namespace jird
