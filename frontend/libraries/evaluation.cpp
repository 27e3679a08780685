// The primitives under `eval`, `load` and `import-module`.
#include <unistd.h>

#include <cstdio>
#include <map>

#include "frontend/libraries/detour.h"
#include "frontend/libraries/file_kinds.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/libraries/imports.h"
#include "frontend/macros/conversion.h"
#include "frontend/macros/syntax_error.h"
#include "frontend/scratch.h"
#include "frontend/top_level.h"
#include "runtime/control/reentry.h"
#include "runtime/io/paths.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/evaluation.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

struct Evaluation {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  Span place;  // of all evaluated data
  std::map<const Module*, size_t> module_top_levels;
};

Expander& expander_of(Vm* vm) { return *state_of(vm).expander; }

Value add_top_level(Expander& x, Dialect dialect, Module* parent) {
  auto& all = x.state<TopLevels>().all;
  all.emplace_back(x, dialect, parent);
  return jird_fixnum(std::ssize(all) - 1);
}

TopLevel& top_level_at(Expander& x, Value position) {
  if (position == JIRD_FALSE) return default_top_level(x, Dialect::Gerbil);
  return x.state<TopLevels>().all[jird_fixnum_value(position)];
}

Syntax* as_source(Expander& x, Value datum) {
  Span& place = x.state<Evaluation>().place;
  if (!place) place.begin = place.end = x.sources.add("<eval>", "", false).first_offset;
  return to_syntax(x, datum, {place});
}

// What one primitive reports. Errors become an exception, which the program may handle.
class Reports {
 public:
  explicit Reports(Expander& x) : x_(x), first_(x.diagnostics.pending().size()) {}

  Value succeed(Value result) {
    if (x_.diagnostics.pending().size() > first_) {
      std::fputs(x_.diagnostics.take(first_).c_str(), stderr);
    }
    return result;
  }

  // Evaluated data have no text to quote, so the message shows `form` instead.
  Value fail(Syntax* form = nullptr) {
    const Span place = x_.state<Evaluation>().place;
    const auto is_textless = [&](Span span) { return span && span.begin == place.begin; };
    for (Diagnostic& diagnostic : x_.diagnostics.withdraw(first_)) {
      if (is_textless(diagnostic.span)) {
        diagnostic.span = {};
        if (form != nullptr) diagnostic.note("in " + x_.store.describe(form));
      }
      for (Diagnostic::Note& note : diagnostic.notes) {
        if (is_textless(note.span)) note.span = {};
      }
      x_.diagnostics.add(diagnostic);
    }
    std::string message = x_.diagnostics.take(first_);
    while (message.ends_with('\n')) message.pop_back();
    return fail_with_syntax_error(x_.datums.vm(), message);
  }

 private:
  Expander& x_;
  size_t first_;
};

Value compile_form(Vm* vm, Value datum, Value position, Value /*unused*/) {
  Expander& x = expander_of(vm);
  Reports reports(x);
  // A macro evaluates among the definitions of its own phase.
  Module* expanding = x.environment.here().module;
  TopLevel* top_level =
      expanding != nullptr && position == JIRD_FALSE ? nullptr : &top_level_at(x, position);
  std::optional<Scratch> scratch;
  if (expanding == nullptr) scratch.emplace(x, top_level->module());

  Syntax* form = nullptr;
  if (!detour(x, nullptr, [&] { form = as_source(x, datum); })) return reports.fail();
  const std::optional<Value> thunk =
      top_level != nullptr ? top_level->compile(form)
                           : compile_open_form(x, expanding->at_phase(expanding->phase + 1), form);
  return thunk ? reports.succeed(*thunk) : reports.fail(form);
}

Value read_forms(Vm* vm, Value name, Value position, Value /*unused*/) {
  Expander& x = expander_of(vm);
  const std::optional<std::string> expanded = expanded_path(vm, name);
  if (!expanded) return JIRD_FAILED;
  const std::filesystem::path path = *expanded;
  if (access(path.c_str(), R_OK) != 0) return fail_on_path(vm, "load", name);
  Reports reports(x);
  const Dialect dialect =
      is_gerbil_source(path) ? Dialect::Gerbil : top_level_at(x, position).dialect();
  std::vector<Value> handles;
  const bool succeeded = detour(x, nullptr, [&] {
    const std::vector<Syntax*> all = x.libraries.files().read(path, dialect, {}).forms;
    SyntaxList forms = all;
    parse_header(x, forms);
    for (Syntax* form : forms) handles.push_back(SyntaxValues(x).handle(form));
  });
  return succeeded ? reports.succeed(make_list(vm, handles)) : reports.fail();
}

Value new_top_level(Vm* vm, Value position, Value /*unused*/, Value /*unused*/) {
  Expander& x = expander_of(vm);
  if (position == JIRD_FALSE) return add_top_level(x, Dialect::Gerbil, nullptr);
  Reports reports(x);
  TopLevel& parent = top_level_at(x, position);
  return parent.load_prelude() ? add_top_level(x, parent.dialect(), &parent.module())
                               : reports.fail();
}

Value import_top_level(Vm* vm, Value sets, Value /*unused*/, Value /*unused*/) {
  Expander& x = expander_of(vm);
  Reports reports(x);
  Module& imports = x.libraries.new_module();
  const bool succeeded = detour(x, &imports, [&] {
    if (sets == JIRD_NULL) return;
    Syntax* declaration = as_source(x, make_pair(vm, intern(vm, "import"), sets));
    if (!import_into_module(x, declaration)) throw FormRejected{};
  });
  return succeeded ? reports.succeed(add_top_level(x, Dialect::R7rs, &imports)) : reports.fail();
}

Value module_top_level(Vm* vm, Value name, Value reads_again, Value /*unused*/) {
  Expander& x = expander_of(vm);
  Reports reports(x);
  Module* module = nullptr;
  const bool succeeded = detour(x, &top_level_at(x, JIRD_FALSE).module(), [&] {
    Syntax* syntax = as_source(x, name);
    module = reads_again == JIRD_FALSE ? &load_named(x, syntax) : &reload_named(x, syntax);
  });
  if (!succeeded) return reports.fail();
  const auto [entry, is_new] = x.state<Evaluation>().module_top_levels.try_emplace(module);
  if (is_new) {
    const Dialect dialect = module->is_gerbil ? Dialect::Gerbil : Dialect::R7rs;
    entry->second = jird_fixnum_value(add_top_level(x, dialect, module));
  }
  return reports.succeed(
      make_pair(vm, intern(vm, module->id), jird_fixnum(static_cast<int64_t>(entry->second))));
}

}  // namespace
}  // namespace jird

using jird::Value;
using jird::Vm;

JIRD_REENTRANT(compile_form, jird::compile_form)
JIRD_REENTRANT(read_forms, jird::read_forms)
JIRD_REENTRANT(new_top_level, jird::new_top_level)
JIRD_REENTRANT(import_top_level, jird::import_top_level)
JIRD_REENTRANT(module_top_level, jird::module_top_level)

Value jird_r7rs_top_level(Vm* vm) {
  jird::Expander& x = jird::expander_of(vm);
  default_top_level(x, jird::Dialect::R7rs);
  return jird_fixnum(static_cast<int64_t>(x.state<jird::TopLevels>().r7rs.value_or(0)));
}

Value jird_load_path(Vm* vm) {
  std::vector<Value> names;
  for (const auto& folder : jird::expander_of(vm).libraries.load_path().user_folders()) {
    names.push_back(jird::make_string(vm, folder.empty() ? "." : folder.string()));
  }
  return jird::make_list(vm, names);
}

Value jird_set_load_path(Vm* vm, Value names) {
  std::vector<std::filesystem::path> folders;
  for (; names != JIRD_NULL; names = jird_cdr(vm, names)) {
    folders.emplace_back(jird::string_to_utf8(jird_car(vm, names)));
  }
  jird::expander_of(vm).libraries.load_path().set_user_folders(std::move(folders));
  return JIRD_VOID;
}
