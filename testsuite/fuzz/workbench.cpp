#include "testsuite/fuzz/workbench.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

#include "frontend/expand/fixed_budget.h"
#include "frontend/interface/encoder.h"
#include "frontend/interface/file.h"
#include "frontend/libraries/detour.h"
#include "frontend/libraries/unbound.h"
#include "testsuite/fuzz/confinement.h"
#include "testsuite/fuzz/outline.h"
#include "testsuite/fuzz/target.h"

namespace jird::fuzz {
namespace {

constexpr size_t kInputsPerWorkbench = 200;
constexpr size_t kWorkPerForm = 500'000;
constexpr SourceError<> kNoEvaluator{"no-evaluator", "the fuzzer runs no Scheme"};

// The frontend reports any C++ exception, but only these are meant.
bool is_meant(const Diagnostic& error) {
  const auto is_said = [&](const char* text) {
    return error.message.find(text) != std::string::npos;
  };
  return error.name != kCompilerLimit.name ||
         std::ranges::any_of(std::array{"is damaged", "has changed", "too many uses"}, is_said);
}

// A seed is cut from its file, and uses names that it lacks. Most are let through, or few inputs
// would reach the checkers.
Meaning resolve_leniently(Expander& x, Syntax* id) {
  const Meaning meaning = resolve_unbound(x, id);
  const bool is_let_through =
      std::holds_alternative<Unbound>(meaning) && !x.spelling(id).starts_with('z');
  return is_let_through ? declare_undefined(x, id) : meaning;
}

}  // namespace

Workbench& Workbench::next() {
  auto& bench = renewed_every<Workbench>(kInputsPerWorkbench);
  for (const Module* module : std::vector(bench.frontend_.modules())) {
    if (!module->path.native().starts_with(std::filesystem::absolute("stdlib").native())) {
      bench.frontend_.expander().libraries.forget(*module);
    }
  }
  return bench;
}

Workbench::Workbench()
    : frontend_({std::filesystem::absolute("stdlib"), {}, "modules"}, sources_, datums_,
                diagnostics_, *this, checker_) {
  frontend_.expander().libraries.load_path().set_user_folders({});
  frontend_.expander().hooks.resolve_unbound = resolve_leniently;
  frontend_.expander().state<FixedBudget>().work = kWorkPerForm;
  const bool has_prelude = frontend_.load_module("gerbil/core") != nullptr;
  expect(has_prelude, "the current folder has a library", diagnostics_.take());
}

Module* Workbench::expand(std::string_view text) {
  const bool is_r7rs = text.starts_with("(import (scheme") || text.starts_with("(define-library");
  const char* file = is_r7rs ? "input.scm" : "input.ss";
  std::ofstream(file) << text;
  auto offset = static_cast<uint32_t>(sources_.size());
  Module* module = is_r7rs ? frontend_.load_program(file) : frontend_.load_as_import(file);
  collect_messages(module != nullptr);
  while (offset < sources_.size()) {
    const SourceFile& source = sources_.file_of({offset, offset});
    expect(is_in_current_folder(source.path), "the fuzzer keeps to its folder", source.path);
    offset += source.text.size() + 1;
  }
  return module;
}

Module* Workbench::load(std::string_view content) {
  const std::string& bytes = embedded_.emplace_back(interface::pack(content));
  frontend_.interfaces().embed({loaded_id(), loaded_id(), bytes});
  Module* module = frontend_.load_module(loaded_id());
  collect_messages(module != nullptr);
  return module;
}

std::optional<std::string> Workbench::save(Module& module) try {
  const auto name_of = [](const Module& named) { return named.id; };
  return interface::unpack(frontend_.interfaces().compile(module, name_of).interface);
} catch (const interface::Unsaveable&) {
  return std::nullopt;
}

std::optional<std::string> Workbench::outline(Module& module) {
  Expander& x = frontend_.expander();
  std::optional<std::string> text;
  const bool succeeded = detour(x, nullptr, [&] { text = outline_of(x, module); });
  collect_messages(succeeded);
  return succeeded ? text : std::nullopt;
}

std::string Workbench::loaded_id() const { return fmt::format("saved-{}", embedded_.size()); }

Value Workbench::compile(Module& /*module*/, ast::Node* /*result*/) {
  diagnostics_.report(kNoEvaluator, {});
  throw FormRejected{};
}

void Workbench::collect_messages(bool succeeded) {
  const bool has_errors = diagnostics_.pending_error_count() != 0;
  const bool are_meant = std::ranges::all_of(diagnostics_.pending(), is_meant);
  messages_ = diagnostics_.take();
  expect(succeeded != has_errors, "a failure is reported", messages_);
  expect(are_meant, "no exception goes astray", messages_);
}

}  // namespace jird::fuzz
