// define-record-type. Its procedures have no span, so their errors are blamed on their callers.
#include <array>

#include "frontend/expand/body.h"
#include "frontend/typed/record_names.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kDuplicateField{"duplicate-field",
                                                   "the field `{}` appears twice"};
constexpr SourceError<std::string, std::string> kUnknownField{"unknown-field",
                                                              "`{}` is not a field of `{}`"};

class RecordType {
 public:
  RecordType(Expander& x, const Form& form, Body& body)
      : x_(x), form_(form), body_(body), make_(x.nodes, x.datums, {}) {}

  void define() {
    Syntax* name = x_.parse_identifier(form_[0]);
    for (Syntax* field : form_.from(3)) parse_field(field);
    define_type(name);
    Syntax* constructor = form_[1]->is_pair() ? form_[1]->car() : form_[1];
    if (!constructor->is_identifier() || constructor->name() != name->name()) {
      define_as(name, make_.reference(type_));
    }
    if (!is_false(form_[1])) define_constructor(constructor);
    enter_name(name);
    if (!is_false(form_[2])) define_predicate(form_[2]);
    for (size_t i = 0; i < fields_.size(); ++i) {
      if (fields_[i].size() > 1) define_accessor(fields_[i][1], i);
      if (fields_[i].size() > 2) define_modifier(fields_[i][2], i);
    }
  }

 private:
  bool is_false(const Syntax* syntax) const {
    return syntax->kind() == Syntax::Kind::Atom && x_.datums[syntax->atom()] == JIRD_FALSE;
  }

  Variable* define_as(Syntax* id, Node* value) {
    return body_.define(id, [value] { return value; });
  }

  // A name that is defined again stands for its new type from there on.
  void enter_name(Syntax* name) {
    const Meaning meaning = x_.look_up(name).meaning;
    const auto* variable = std::get_if<Variable*>(&meaning);
    auto& types = x_.state<RecordNames>().types;
    if (variable == nullptr || types.emplace(*variable, type_).second) return;
    body_.add_effect([&types, named = *variable, type = type_]() -> Node* {
      types[named] = type;
      return nullptr;
    });
  }

  void parse_field(Syntax* field) {
    fields_.push_back(x_.parse_list(field, "a field (name accessor [modifier])", 1, 3));
    Syntax* name = x_.parse_identifier(fields_.back()[0]);
    if (!positions_.emplace(name->name(), fields_.size() - 1).second) {
      x_.report(kDuplicateField, name, x_.spelling(name));
    }
  }

  void define_type(Syntax* name) {
    std::vector<Value> names;
    names.reserve(fields_.size());
    for (const auto& field : fields_) names.push_back(x_.datums[field[0]->name()->symbol]);
    const Builder make = x_.at(form_.syntax);
    Node* type = make.call(PrimId::record_type,
                           {x_.quote(name), make.constant(make_list(x_.datums.vm(), names))});
    type_ = body_.define_hidden(x_.spelling(name), name, [type] { return type; });
    if (!x_.environment.module().is_stdlib) return;
    // Primitives trust what the library keeps in its records.
    Node* hide = make.call(find_prim("%make-opaque!").value(), {make.reference(type_)});
    body_.add_effect([hide] { return hide; }, type_);
  }

  // A constructor that is only a name takes every field.
  std::vector<Syntax*> constructor_fields() {
    std::vector<Syntax*> names;
    if (form_[1]->is_identifier()) {
      for (const auto& field : fields_) names.push_back(field[0]);
      return names;
    }
    names = x_.parse_list(form_[1], "a constructor (name field ...)", 1);
    names.erase(names.begin());
    return names;
  }

  void define_constructor(Syntax* id) {
    Variables params;
    Nodes args(1 + fields_.size());
    for (Syntax* field : constructor_fields()) {
      const auto position = positions_.find(x_.parse_identifier(field)->name());
      params.push_back(make_.variable(x_.spelling(field)));
      if (position == positions_.end()) {
        x_.report(kUnknownField, field, x_.spelling(field), x_.spelling(form_[0]));
      } else if (std::exchange(args[1 + position->second], make_.reference(params.back()))) {
        x_.report(kDuplicateField, field, x_.spelling(field));
      }
    }
    args[0] = make_.reference(type_);
    for (Node*& arg : args) {
      if (arg == nullptr) arg = make_.constant(JIRD_FALSE);
    }
    define_as(id, make_.lambda(params, false, make_.call(PrimId::record, std::move(args))));
  }

  void define_predicate(Syntax* id) { define_procedure(id, PrimId::record_p, {}, {}); }

  void define_accessor(Syntax* id, size_t position) {
    define_procedure(id, PrimId::record_ref, {}, {make_.constant(jird_fixnum(position))});
  }

  void define_modifier(Syntax* id, size_t position) {
    Variable* value = make_.variable("value");
    define_procedure(id, PrimId::record_set, {value},
                     {make_.constant(jird_fixnum(position)), make_.reference(value)});
  }

  // (lambda (record param ...) (prim record type arg ...))
  void define_procedure(Syntax* id, PrimId prim, Variables params, Nodes args) {
    x_.spend(Work::Expression, args.size() + 4);
    Variable* record = make_.variable("record");
    params.insert(params.begin(), record);
    args.insert(args.begin(), {make_.reference(record), make_.reference(type_)});
    define_as(id, make_.lambda(std::move(params), false, make_.call(prim, std::move(args))));
  }

  Expander& x_;
  const Form& form_;
  Body& body_;
  Builder make_;
  Variable* type_ = nullptr;
  std::vector<std::vector<Syntax*>> fields_;
  std::unordered_map<const Name*, size_t> positions_;
};

void define_record_type(Expander& x, const Form& form, Body& body) {
  RecordType(x, form, body).define();
}

constexpr std::array kRecordForms{
    CoreForm{"define-record-type", define_record_type, 3, kMany,
             "(define-record-type name (constructor field ...) predicate "
             "(field accessor [modifier]) ...)",
             "Defines a new type, with its constructor, predicate, accessors and modifiers."},
};

}  // namespace

CoreForms record_forms() { return kRecordForms; }

}  // namespace jird
