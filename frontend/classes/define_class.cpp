// `defstruct` and `defclass`. A hidden variable holds the record type, which is all that accessors
// need. The class object, `Name::t`, is made only if something uses it.
#include <array>
#include <memory>

#include "frontend/classes/class_names.h"
#include "frontend/classes/constructor.h"
#include "frontend/classes/slot_contract.h"
#include "frontend/classes/support.h"
#include "frontend/expand/body.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kSystemSuper{
    "system-superclass",
    "`{}` cannot be extended, because `defclass` and `defstruct` did not make it"};

Value slot_list(Expander& x, const ClassSyntax& syntax, Syntax* listed) {
  std::vector<Value> names;
  if (listed != nullptr && listed->is_list()) {
    for (const Syntax* slot : listed->items()) names.push_back(x.datums[slot->name()->symbol]);
  } else {
    for (const auto& slot : syntax.slots) names.push_back(x.datums[slot.name->name()->symbol]);
  }
  return make_list(x.datums.vm(), names);
}

// As runtime/classes/record_type.h describes it.
Value make_spec(Expander& x, const ClassInfo& info) {
  Vm* vm = x.datums.vm();
  const ClassSyntax& syntax = info.syntax;
  const auto symbol = [&](const std::string& key, Value otherwise) {
    const Syntax* given = syntax.option(key);
    return given != nullptr ? x.datums[given->name()->symbol] : otherwise;
  };
  const std::string id = class_id(x, *info.definition().module, syntax.name);
  std::vector<Value> spec{symbol("name", x.datums[syntax.name->name()->symbol]),
                          symbol("id", intern(vm, id)), slot_list(x, syntax, nullptr),
                          symbol("constructor", JIRD_FALSE)};
  const auto add = [&](std::string_view key, Value value) {
    spec.push_back(make_pair(vm, intern_keyword(vm, key), value));
  };
  if (info.is_struct) add("struct", JIRD_TRUE);
  for (const char* key : {"final", "transparent", "metaclass", "system"}) {
    if (syntax.option(key) != nullptr) add(key, JIRD_TRUE);
  }
  for (const char* key : {"print", "equal"}) {
    if (Syntax* listed = syntax.option(key)) add(key, slot_list(x, syntax, listed));
  }
  return make_list(vm, spec);
}

Node* make_type(Expander& x, const ClassInfo& info) {
  const Builder make = x.at(info.recipe().source);
  // The runtime makes class objects too, so it has the type of `class`.
  if (info.definition().module->id == "gerbil/core/classes") {
    return resolve_type(x, x.library_name("jird/gerbil", ":class", info.syntax.name)).value(make);
  }
  Nodes supers;
  for (const ClassInfo* super : info.supers()) supers.push_back(make.reference(super->type()));
  return make.call(PrimId::class_type,
                   {make.constant(make_spec(x, info)), make.call(PrimId::list, std::move(supers))});
}

Node* make_descriptor(Expander& x, const ClassInfo& info) {
  Syntax* where = info.recipe().source;
  const Builder make = x.at(where);
  Syntax* metaclass = info.syntax.option("metaclass");
  if (metaclass == nullptr) {
    return call_primitive(make, "%class-object", {make.reference(info.type())});
  }
  return make.call(library_value(x, "instances", "%make-class-object", where),
                   {x.expand(metaclass), make.reference(info.type())});
}

// Its procedures have no place, so their errors are blamed on their callers.
class ClassDefiner {
 public:
  ClassDefiner(Expander& x, Body& body, const ClassInfo& info)
      : x_(x), body_(body), info_(info), where_(without_place(x, info.recipe().source)) {}

  void define() {
    Variable* descriptor =
        define(kDescriptorName, "", [&x = x_, &info = info_] { return make_descriptor(x, info); });
    define_constructor(x_, info_, descriptor, where_, body_);
    define(kPredicateName, "", [&x = x_, make = x_.at(where_), type = TypeName::of(info_)] {
      return make_predicate(x, make, type);
    });
    for (size_t slot = 0; slot < info_.slots.size(); ++slot) define_slot(slot);
    // The type of a slot may be defined later.
    body_.add_effect([&x = x_, &info = info_]() -> Node* {
      check_redeclared_slots(x, info);
      return nullptr;
    });
  }

 private:
  Variable* define(std::string_view pattern, std::string_view slot, Body::Deferred value) {
    return body_.define(info_.derived_name(x_, pattern, slot), std::move(value));
  }

  // The `&` procedures may trust their receivers, but the optimizer does better with the checks.
  void define_unchecked(std::string_view pattern, std::string_view slot, Variable* procedure) {
    define('&' + std::string(pattern), slot,
           [make = x_.at(where_), procedure] { return make.reference(procedure); });
  }

  Body::Deferred mutator(size_t slot, bool checks) {
    return [&x = x_, &info = info_, where = where_, slot, checks] {
      const Builder make = x.at(where);
      Variable* object = make.variable("object");
      Variable* value = make.variable(x.datums.name(info.slots[slot].name));
      Steps steps;
      Variable* stored = checks ? check_slot(x, info.slots[slot], value, where, steps) : value;
      Node* write = info.write(make, make.reference(object), slot, make.reference(stored));
      Node* lambda = make.lambda({object, value}, false, make.let(std::move(steps), write));
      if (checks && info.slots[slot].has_contract()) {
        const auto parameter = slot_contract(x, info.slots[slot], where).parameter(x, *value);
        std::get<ast::Lambda>(lambda->form).signature =
            make.signature({.parameters = {{object->name}, parameter}, .required_count = 2});
      }
      return lambda;
    };
  }

  void define_slot(size_t slot) {
    const std::string name = x_.datums.name(info_.slots[slot].name);
    const Builder make = x_.at(where_);
    Variable* object = make.variable("object");
    Node* accessor = make.lambda({object}, false, info_.read(make, make.reference(object), slot));
    define_unchecked(kAccessorName, name,
                     define(kAccessorName, name, [accessor] { return accessor; }));
    Variable* raw_mutator = define(kMutatorName, name, mutator(slot, true));
    if (info_.slots[slot].has_contract()) {
      raw_mutator = define(kRawMutatorName, name, mutator(slot, false));
      define_unchecked(kRawMutatorName, name, raw_mutator);
    }
    define_unchecked(kMutatorName, name, raw_mutator);
  }

  Expander& x_;
  Body& body_;
  const ClassInfo& info_;
  Syntax* where_;
};

template <const MacroKind& Kind>
void define_class(Expander& x, const Form& form, Body& body) {
  const ClassSyntax syntax = parse_class(x, form.syntax, x.environment.module());
  const auto made = std::make_shared<const ClassInfo*>();
  Variable* type = body.define_hidden(x.spelling(syntax.name), syntax.name, [&x, made] {
    if (*made == nullptr) throw FormRejected{};
    return make_type(x, **made);
  });
  MacroRecipe recipe{&Kind, x.environment.here(), form.syntax, {type}};
  Meaning meaning = Broken{};
  Expander::attempt([&] {
    for (Syntax* name : syntax.supers) {
      const TypeName super = resolve_class(x, name);
      if (super.defined == nullptr) x.reject(kSystemSuper, name, x.spelling(name));
      recipe.meanings.emplace_back(super.defined);
    }
    auto info = std::make_unique<ClassInfo>(x, std::move(recipe));
    *made = info.get();
    meaning = x.keep(std::move(info));
  });
  body.define_keyword(syntax.name, meaning);
  if (*made != nullptr) ClassDefiner(x, body, **made).define();
}

constexpr std::array kDefineClassForms{
    CoreForm{
        "defstruct", define_class<kStructKind>, 2, kMany,
        "(defstruct Name (slot ...) option: value ...)",
        "Defines a class with single inheritance, whose constructor takes the slots in order."},
    CoreForm{"defclass", define_class<kClassKind>, 2, kMany,
             "(defclass (Name Super ...) (slot ...) option: value ...)",
             "Defines a class, whose constructor takes the slots as keywords."},
};

}  // namespace

CoreForms class_definition_forms() { return kDefineClassForms; }

}  // namespace jird
