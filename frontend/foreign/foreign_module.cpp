#include "frontend/foreign/foreign_module.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "frontend/foreign/forms.h"
#include "frontend/libraries/compiled_modules.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"
#include "frontend/libraries/unbound.h"
#include "runtime/symbols.h"

namespace jird {
namespace {

constexpr SourceError<> kOutsideBlock{"misplaced-foreign-form",
                                      "C may stand only in the code of a `begin-foreign`"};

constexpr std::string_view kScope = "std/foreign/scope";

using ForeignModules = std::map<const Module*, ForeignModule>;

// An interface file keeps it, and may be read from any folder. The REPL's input is no file.
std::string full_path(const SourceFile& file) {
  return file.path.starts_with('<') ? file.path : std::filesystem::absolute(file.path).string();
}

}  // namespace

ForeignModule& ForeignModule::of(Expander& x) {
  return x.state<ForeignModules>().try_emplace(&x.environment.module(), x).first->second;
}

void ForeignModule::open(Body& body, Syntax* form) {
  const Module& module = x_.environment.module();
  if (mark_ == nullptr) {
    const COptions& given = x_.state<CompiledModules>().c_options[module.path];
    code.cc_options.insert(0, given.compiler);
    code.ld_options.insert(0, given.linker);
    Module& scope = x_.libraries.load_internal(kScope, form);
    x_.environment.module().add_import(scope);
    mark_ = x_.store.new_mark({&scope, 0}, form->car(), false, module.phase);
  }
  if (std::exchange(body_, &body) == &body && source_) return;

  const std::string key = fmt::format("{} {} {} {}", portable_path(x_, module).string(), module.id,
                                      module.phase, ++source_count_);
  source_.emplace(fmt::format("c_lambda_{:x}", hash_text(key)));
  code.file = form->span() ? full_path(x_.sources.file_of(form->span())) : "";
  // The call comes first, but the text is not whole until all else is expanded.
  body.add_effect([this, &body, make = Builder(x_.nodes, x_.datums, {})] {
    ast::Node* start = make.unspecified();
    body.add_effect([this, start, make]() -> ast::Node* {
      *start = *make.call(add_foreign_row(source_.value().finish(code)), {});
      source_.reset();
      return nullptr;
    });
    return start;
  });
}

Syntax* ForeignModule::as_gambit(Syntax* syntax) {
  const Expander::Nesting nesting(x_, syntax);
  x_.spend(Work::Syntax);
  const Source source = Source::of(syntax);
  if (syntax->is_identifier()) {
    return x_.store.identifier(x_.store.add_mark(plain_name(x_, syntax), mark_), source);
  }
  if (is_string(x_, syntax)) string_spans_[x_.parse_string(syntax, "")] = syntax->span();
  if (syntax->is_vector()) return x_.store.vector(as_gambit(syntax->elements()), source);
  // Only a literal has a label.
  if (!syntax->is_pair() || syntax->label() != 0) return syntax;

  const std::string head = head_word(x_, syntax);
  has_callbacks |= (head == "function" || head == "nonnull-function") && syntax->length() == 3;
  std::vector<Syntax*> items = syntax->items();
  for (Syntax*& item : items) item = as_gambit(item);
  return x_.store.list(items, as_gambit(syntax->tail()), source);
}

void ForeignModule::set_namespace(const std::string& name, const std::string& prefix) {
  prefixes_[name] = prefix;
}

std::string ForeignModule::global_name(const std::string& name) const {
  if (name.find('#') != std::string::npos) return name;
  const auto found = prefixes_.find(name);
  return (found != prefixes_.end() ? found->second : default_prefix_) + name;
}

void ForeignModule::define(Body& body, Syntax* id, Body::Deferred value) {
  Environment& environment = x_.environment;
  if (environment.here().depth != 0) {
    body.define(id, std::move(value));
    return;
  }
  const std::string global = global_name(x_.spelling(x_.parse_identifier(id)));
  if (const auto earlier = defined_.find(global); earlier != defined_.end()) {
    environment.bind(id->name(), {earlier->second, id->span()});
    body.add_effect([make = x_.at(id), variable = earlier->second, value = std::move(value)] {
      return make.assign(variable, named_after(variable, value()));
    });
    return;
  }
  ast::Variable* variable = defined_[global] = body.define(id, std::move(value));
  const auto [first, end] = externs_.equal_range(global);
  for (auto waiting = first; waiting != end; ++waiting) {
    environment.bind(waiting->second->name(), {variable, id->span()});
  }
}

void ForeignModule::define_extern(Body& body, Syntax* id, const std::string& global) {
  if (const auto found = defined_.find(global); found != defined_.end()) {
    body.define_keyword(id, found->second);
    return;
  }
  Meaning meaning = find_global(x_, global, id);
  if (std::holds_alternative<Unbound>(meaning)) {
    ast::Variable* foreign = find_foreign_global(x_, x_.store.name(global));
    meaning = foreign != nullptr ? foreign : declare_undefined(x_, id);
  }
  body.define_keyword(id, meaning);
  if (x_.environment.here().depth == 0) externs_.emplace(global, id);
}

CSource& ForeignModule::source(const Syntax* where) {
  if (!source_) x_.reject(kOutsideBlock, where);
  return *source_;
}

// It has no span, so that an error is blamed on its caller.
ast::Node* ForeignModule::procedure(const CSignature& signature, const CText& code, Syntax* where,
                                    bool may_call_back) {
  const PrimId prim = add_foreign_row(source(where).add_procedure(signature, code, may_call_back));
  const Builder make(x_.nodes, x_.datums, {});
  Variables params;
  Nodes args;
  while (params.size() < signature.params.size()) {
    args.push_back(make.reference(params.emplace_back(make.variable("argument"))));
  }
  if (!may_call_back) return make.lambda(params, false, make.call(prim, args));
  return make.lambda(params, false,
                     make.call(find_prim("%call-foreign").value(),
                               {make.call(prim, {}), make.call(PrimId::vector, args)}));
}

std::string ForeignModule::place_of(Span span) const {
  if (!span) return "\n";
  const Location location = x_.sources.locate(span);
  const bool starts_below = x_.sources.text_of(span).starts_with("#<<");
  return line_directive(full_path(*location.file), location.line + (starts_below ? 1 : 0));
}

CText ForeignModule::text_at(const Syntax* where, std::string text) const {
  return {place_of(where->span()), std::move(text)};
}

CText ForeignModule::parse_code(Syntax* string) {
  std::string text = x_.parse_string(string, "C, as a string");
  const Span own = string->span();
  const std::string_view written = own ? x_.sources.text_of(own) : "";
  const auto found = string_spans_.find(text);
  const bool is_in_place = written.starts_with('"') || written.starts_with("#<<");
  return {place_of(is_in_place || found == string_spans_.end() ? own : found->second),
          std::move(text)};
}

ast::Variable* find_foreign_global(Expander& x, const Name* name) {
  const auto is_scope = [](const Module* module) { return module->id == kScope; };
  // Reading a module's bindings may load others.
  const std::vector<const Module*> modules(x.libraries.modules().begin(),
                                           x.libraries.modules().end());
  for (const Module* module : modules) {
    if (module->is_stdlib || std::ranges::none_of(module->imported_modules(), is_scope)) continue;
    for (const auto& [bound, binding] : module->bindings()) {
      const auto* variable = std::get_if<ast::Variable*>(&binding.meaning);
      if (variable != nullptr && bound->unmarked == name &&
          is_scope(bound->mark->definition.module)) {
        x.libraries.interfaces().note_outside_influence();
        return *variable;
      }
    }
  }
  return nullptr;
}

void define_extern(Expander& x, Body& body, Syntax* id, const std::string& global) {
  ForeignModule::of(x).define_extern(body, id, global);
}

}  // namespace jird
