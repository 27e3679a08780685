#include "frontend/expand/body.h"

#include <algorithm>

#include "frontend/typed/written_types.h"

namespace jird {
namespace {

constexpr SourceError<> kNoExpression{"no-expression", "a body must end in an expression"};

}  // namespace

void Body::add(Syntax* form) {
  source_ = form;
  if (is_top_level_) x_.renew_budget(form);
  std::vector<Syntax*> unread;
  for (;;) {
    if (!Expander::attempt([&] { add_one(form, unread); })) has_errors_ = true;
    if (unread.empty()) return;
    form = unread.back();
    unread.pop_back();
  }
}

void Body::add_one(Syntax* form, std::vector<Syntax*>& unread) {
  x_.spend(Work::Expression);
  if (const CoreForm* core = x_.expand_macros(form)) {
    if (const auto* splice = std::get_if<CoreForm::Splice>(&core->expand)) {
      const std::vector<Syntax*> forms = (*splice)(x_, x_.parse(form, *core));
      unread.insert(unread.end(), forms.rbegin(), forms.rend());
      return;
    }
    if (const auto* definition = std::get_if<CoreForm::Definition>(&core->expand)) {
      (*definition)(x_, x_.parse(form, *core), *this);
      ends_in_definition_ = true;
      return;
    }
  }
  add_effect([this, form] { return x_.expand(form); });
  ends_in_definition_ = false;
}

// Only an interactive top level, and the user's in R7RS, may define a name again.
const Binding* Body::find_redefined(const Syntax* id) {
  const Module& module = x_.environment.module();
  if (!is_top_level_ || module.is_stdlib || (module.is_gerbil && !module.is_interactive)) {
    return nullptr;
  }
  const Binding* earlier = x_.environment.find_innermost(id->name());
  return earlier != nullptr && !earlier->is_imported ? earlier : nullptr;
}

void Body::remember(const Syntax* id) {
  if (!is_top_level_ || !x_.environment.module().is_open) return;
  const Binding* earlier = x_.environment.find_innermost(id->name());
  history_.emplace_back(id->name(), earlier != nullptr ? std::optional(*earlier) : std::nullopt);
}

void Body::undo(Module& module) {
  for (; !history_.empty(); history_.pop_back()) {
    if (const auto& [name, earlier] = history_.back(); earlier) {
      module.bind(name, *earlier);
    } else {
      module.unbind(name);
    }
  }
}

void Body::bind(Syntax* id, Meaning meaning) {
  remember(id);
  const Binding* earlier = find_redefined(id);
  if (earlier == nullptr) {
    x_.bind(id, meaning);
    return;
  }
  // Earlier forms keep the earlier meaning, so `finish` goes through the changes again.
  replaced_.emplace_back(id->name(), *earlier);
  const auto rebind = [this, id, meaning]() -> ast::Node* {
    x_.environment.bind(id->name(), {meaning, id->span()});
    return nullptr;
  };
  rebind();
  add_effect(rebind);
}

ast::Variable* Body::define(Syntax* id, Deferred value) {
  const Binding* earlier = find_redefined(x_.parse_identifier(id));
  const auto* known = earlier != nullptr ? std::get_if<ast::Variable*>(&earlier->meaning) : nullptr;
  // An `extern` may have named another module's variable.
  if (known != nullptr && (*known)->module == &x_.environment.module()) {
    ast::Variable* variable = *known;
    // So far, the name was only referred to.
    if (!earlier->span) {
      remember(id);
      x_.environment.bind(id->name(), {variable, id->span()});
    }
    add_effect([this, id, variable, value = std::move(value)] {
      const TypeVariableScope types(x_, variable);
      return x_.at(id).assign(variable, named_after(variable, value()));
    });
    return variable;
  }
  ast::Variable* variable = x_.new_variable(id);
  bind(id, variable);
  return add_variable(variable, std::move(value));
}

ast::Variable* Body::define_hidden(std::string name, const Syntax* where, Deferred value) {
  return add_variable(x_.at(where).variable(std::move(name)), std::move(value));
}

ast::Variable* Body::add_variable(ast::Variable* variable, Deferred value) {
  x_.spend(Work::Expression);
  if (is_top_level_) x_.environment.module().add_variable(*variable);
  has_definitions_ = true;
  items_.push_back({source_, variable, std::move(value)});
  return variable;
}

void Body::define_keyword(Syntax* id, Meaning meaning) { bind(x_.parse_identifier(id), meaning); }

void Body::add_effect(Deferred effect, ast::Variable* serves) {
  items_.push_back({source_, nullptr, std::move(effect), serves});
}

Steps Body::finish() {
  for (; !replaced_.empty(); replaced_.pop_back()) {
    x_.environment.bind(replaced_.back().first, replaced_.back().second);
  }
  Steps steps;
  steps.reserve(items_.size());
  source_ = nullptr;
  // An item may add another, to be done after all the rest.
  for (size_t next = 0; next != items_.size();) {
    const Item item = std::move(items_[next++]);
    if (is_top_level_ && item.source != source_) x_.renew_budget(item.source);
    source_ = item.source;
    // The hidden parts of a procedure come just before the definition that has its `sig`.
    const ast::Variable* defined = item.variable;
    for (size_t i = next; i < std::min(next + 2, items_.size()); ++i) {
      const ast::Variable* later = items_[i].variable;
      if (defined != nullptr && !defined->sig && later != nullptr && later->sig &&
          items_[i].source == item.source && defined->name.ends_with(later->name)) {
        defined = later;
      }
    }
    const TypeVariableScope types(x_, defined);
    ast::Node* value = nullptr;
    if (!Expander::attempt([&] { value = item.value(); })) value = x_.at(source_).unspecified();
    if (item.variable != nullptr) named_after(item.variable, value);
    if (value != nullptr) steps.push_back({item.variable, value, item.serves});
  }
  hoist_definitions(x_, steps);
  return steps;
}

ast::Node* expand_body(Expander& x, SyntaxList forms, Syntax* owner) {
  const Environment::Scope scope(x.environment);
  Body body(x);
  for (Syntax* form : forms) body.add(form);
  Steps steps = body.finish();
  if (body.has_errors()) throw FormRejected{};
  if (body.ends_in_definition()) {
    if (forms.empty() || !x.environment.module().is_gerbil) {
      x.reject(kNoExpression, forms.empty() ? owner : forms.back());
    }
    steps.push_back({nullptr, x.at(owner).unspecified()});
  }

  ast::Node* result = steps.back().value;
  steps.pop_back();
  const Builder make = x.at(owner);
  return body.has_definitions() ? make.letrec(std::move(steps), result)
                                : make.let(std::move(steps), result);
}

}  // namespace jird
