#include "frontend/classes/constructor.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "frontend/classes/class_names.h"
#include "frontend/classes/slot_contract.h"
#include "frontend/classes/support.h"
#include "frontend/gerbil/binder.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// Up to this many arguments reach a constructor method without a list.
constexpr size_t kMaxSpreadArguments = 6;

Node* as_instance(Expander& x, const Builder& make, const ClassInfo& info, Node* value) {
  return make.claim(ast::Claim::Kind::Has, {static_type(x, TypeName::of(info))}, value);
}

Node* checked_instance(Expander& x, const ClassInfo& info, const Variables& values, Syntax* where,
                       Steps steps) {
  const Builder make = x.at(where);
  Nodes args{make.reference(info.type())};
  for (size_t i = 0; i < values.size(); ++i) {
    args.push_back(make.reference(check_slot(x, info.slots[i], values[i], where, steps)));
  }
  return make.let(std::move(steps),
                  as_instance(x, make, info, make.call(PrimId::record, std::move(args))));
}

Variables slot_variables(Expander& x, const ClassInfo& info, const Builder& make) {
  Variables variables;
  for (const ClassInfo::Slot& slot : info.slots) {
    variables.push_back(make.variable(x.datums.name(slot.name)));
  }
  return variables;
}

Node* positional_constructor(Expander& x, const ClassInfo& info, Syntax* where) {
  const Builder make = x.at(where);
  const Variables params = slot_variables(x, info, make);
  ast::Signature signature{.required_count = static_cast<uint32_t>(params.size())};
  for (size_t i = 0; i < params.size(); ++i) {
    signature.parameters.push_back(slot_contract(x, info.slots[i], where).parameter(x, *params[i]));
  }
  Node* lambda = make.lambda(params, false, checked_instance(x, info, params, where, {}));
  std::get<ast::Lambda>(lambda->form).signature = make.signature(std::move(signature));
  return lambda;
}

bool has_checked_contract(Expander& x, const ClassInfo::Slot& slot) {
  return std::ranges::any_of(slot.declarations, [&](const auto& entry) {
    if (entry.second->contract.empty()) return false;
    const Contract contract = parse_contract(x, entry.second->contract);
    return contract.predicate != nullptr || contract.checks_type();
  });
}

// The two descriptions of a keyword constructor's parameters, which are its slots in order.
struct KeywordParameters {
  Signature layout = {};
  ast::Signature declared = {};
};

// The body of (lambda (slot: (slot default) ...) (%instance Class slot ...)).
Node* keyword_body(Expander& x, const ClassInfo& info, Syntax* where,
                   KeywordParameters& described) {
  const Source source = Source::of(where);
  const auto list = [&](const std::vector<Syntax*>& items) { return list_at(x, where, items); };
  // A default sees the earlier slots that its own class declares.
  std::unordered_map<const ClassInfo*, const Mark*> marks;
  const auto from = [&](const ClassInfo* owner, Syntax* syntax) {
    const Mark*& mark = marks[owner];
    if (mark == nullptr) mark = mark_for(x, *owner, where);
    return x.store.wrap(syntax, mark);
  };

  std::vector<Syntax*> formals;
  std::vector<Syntax*> body{x.library_name("jird/gerbil", kInstanceForm.name, where),
                            x.store.wrap(info.syntax.name, mark_for(x, info, where))};
  for (const ClassInfo::Slot& slot : info.slots) {
    Syntax* param = from(slot.declarations[0].first, slot.declarations[0].second->name);
    body.push_back(param);
    const auto with_default = std::ranges::find_if(
        slot.declarations, [](const auto& entry) { return entry.second->default_value; });
    if (with_default != slot.declarations.end()) {
      param = list({param, from(with_default->first, with_default->second->default_value)});
    } else if (!has_checked_contract(x, slot)) {
      param = list({param, x.store.atom(JIRD_FALSE, source)});
    }
    const Value keyword = intern_keyword(x.datums.vm(), x.datums.name(slot.name));
    formals.insert(formals.end(), {x.store.atom(keyword, source), param});
  }

  const Environment::Scope scope(x.environment);
  Binder binder(x, described.layout, described.declared);
  const Parameters parameters = parse_parameters(x, list(formals));
  for (size_t i = 0; i < parameters.size(); ++i) {
    binder.bind(parameters[i]);
    const Binding binding = x.look_up(parameters[i].name);
    for (const auto& [owner, declaration] : std::span(info.slots[i].declarations).subspan(1)) {
      x.environment.bind(from(owner, declaration->name)->name(), binding);
    }
  }
  Node* instance = x.expand(list(body));
  const Variables values = slot_variables(x, info, x.at(where));
  for (size_t i = 0; i < values.size(); ++i) {
    ast::Signature::Parameter& declared = described.declared.parameters[i];
    const std::optional<Datum> keyword = declared.keyword;
    declared = slot_contract(x, info.slots[i], where).parameter(x, *values[i]);
    declared.keyword = keyword;
  }
  return binder.finish(x.at(where), false, instance);
}

void define_keyword_constructor(Expander& x, const ClassInfo& info, Syntax* id, Syntax* where,
                                Body& body) {
  const std::string name = x.spelling(id);
  const auto described = std::make_shared<KeywordParameters>();
  Variable* shared =
      body.define_hidden(std::string(kSharedBody) + '-' + name, where, [=, &x, &info] {
        Node* lambda = keyword_body(x, info, where, *described);
        std::get<ast::Lambda>(lambda->form).name = name;
        return lambda;
      });
  body.define(id, [=, &x] {
    // The body has failed, and said why.
    if (described->layout.keywords.empty()) throw FormRejected{};
    Node* entry = make_entry(x, where, described->layout, shared);
    std::get<ast::Lambda>(entry->form).signature = x.at(where).signature(described->declared);
    return entry;
  });
}

// Passes a blank instance and the arguments to the method. The last argument may be a list of more.
Node* initializing_clause(Expander& x, const ClassInfo& info, Datum method, Syntax* where,
                          size_t count, bool has_rest) {
  const Builder make = x.at(where);
  Nodes blank{make.reference(info.type())};
  while (blank.size() <= info.slots.size()) blank.push_back(make.constant(JIRD_FALSE));
  Variable* object = make.variable("object");
  Variables params(count);
  Nodes args{make.reference(object)};
  for (Variable*& param : params) args.push_back(make.reference(param = make.variable("argument")));

  Node* initializer = find_method(x, where, object, method);
  Node* call =
      has_rest ? make.call(PrimId::apply, {initializer, make.call(PrimId::cons, std::move(args))})
               : make.call(initializer, std::move(args));
  return make.lambda(
      params, has_rest,
      make.let({{object, make.call(PrimId::record, std::move(blank))}, {nullptr, call}},
               as_instance(x, make, info, make.reference(object))));
}

Node* initializing_constructor(Expander& x, const ClassInfo& info, Datum method, Syntax* where) {
  Nodes clauses;
  for (size_t count = 0; count <= kMaxSpreadArguments; ++count) {
    clauses.push_back(initializing_clause(x, info, method, where, count, false));
  }
  clauses.push_back(initializing_clause(x, info, method, where, 1, true));
  return x.at(where).case_lambda(std::move(clauses));
}

Node* metaclass_constructor(Expander& x, Variable* descriptor, Syntax* where) {
  const Builder make = x.at(where);
  Variable* args = make.variable("arguments");
  return make.lambda({args}, true,
                     make.call(library_value(x, "instances", "%make-instance", where),
                               {make.reference(descriptor), make.reference(args)}));
}

Node* expand_instance(Expander& x, const Form& form) {
  const ClassInfo* info = find_class(x, form[0]);
  if (info == nullptr || info->slots.size() + 1 != form.size()) {
    x.reject_shape(form.syntax, "a class, and a value for each of its slots");
  }
  const Variables values = slot_variables(x, *info, x.at(form.syntax));
  Steps steps;
  for (Variable* value : values) steps.push_back({value, x.expand(form[steps.size() + 1])});
  return checked_instance(x, *info, values, form.syntax, std::move(steps));
}

}  // namespace

const CoreForm kInstanceForm{"%instance", expand_instance, 1, kMany, "(%instance Class value ...)"};

void define_constructor(Expander& x, const ClassInfo& info, Variable* descriptor, Syntax* where,
                        Body& body) {
  Syntax* id = info.derived_name(x, kConstructorName);
  const bool has_defaults = std::ranges::any_of(info.slots, &ClassInfo::Slot::has_default);
  if (const std::optional<Datum> method = info.constructor) {
    body.define(id, [=, &x, &info] { return initializing_constructor(x, info, *method, where); });
  } else if (info.syntax.option("metaclass") != nullptr) {
    body.define(id, [=, &x] { return metaclass_constructor(x, descriptor, where); });
  } else if (info.slots.empty() || (info.is_struct && !has_defaults)) {
    body.define(id, [=, &x, &info] { return positional_constructor(x, info, where); });
  } else {
    define_keyword_constructor(x, info, id, where, body);
  }
}

}  // namespace jird
