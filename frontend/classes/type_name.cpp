#include "frontend/classes/type_name.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "frontend/classes/interface_info.h"
#include "frontend/classes/support.h"
#include "frontend/gerbil/result.h"
#include "frontend/typed/record_names.h"
#include "frontend/types/type_table.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kUnknownType{"unknown-type", "`{}` is not a type"};
constexpr SourceError<std::string> kNotAClass{"not-a-class",
                                              "`{}` is an interface, and not a class"};
constexpr SourceError<std::string> kMaybeInContract{
    "misplaced-maybe", "`{}` is only for a result, after `=>`; here, write `:? Type`"};
constexpr SourceError<std::string> kCircularAlias{"circular-type",
                                                  "the type `{}` is defined by itself"};

// As a keyword, it is the constructor of the class that it names.
class TypeAlias : public Macro {
 public:
  using Macro::Macro;

  Syntax* transform(Expander& x, const Mark* mark) const override {
    Syntax* target = x.store.wrap(recipe().source, mark);
    Syntax* use = mark->use;
    return use->is_pair() ? x.store.pair(target, use->cdr(), Source::of(use)) : target;
  }
};

const SystemClass* system_class_of(const Meaning& meaning) {
  const auto* core = std::get_if<const CoreForm*>(&meaning);
  const CoreForms forms = system_class_forms();
  if (core == nullptr) return nullptr;
  const auto form = std::ranges::find(forms, *core, [](const CoreForm& row) { return &row; });
  return form == forms.end() ? nullptr : &system_classes()[form - forms.begin()];
}

// The type of a slot is resolved for each procedure that checks it, but reported once.
struct ReportedTypes {
  std::unordered_set<uint32_t> places;
};

[[noreturn]] void reject_type(Expander& x, Syntax* name) {
  if (x.state<ReportedTypes>().places.insert(name->span().begin).second ||
      x.diagnostics.pending_error_count() == 0) {
    if (name->is_pair() && x.is_keyword(name->car(), kMaybe)) {
      x.report(kMaybeInContract, name, x.keyword_of(name));
    } else {
      x.report(kUnknownType, name, x.store.describe(name));
    }
  }
  throw FormRejected{};
}

TypeName system_type_name(Expander& x, const SystemClass& system, Syntax* where) {
  if (system.module.empty()) return {.system = &system};
  const Meaning type = x.resolve(x.library_name(system.module, system.record_type, where)).meaning;
  return {.system = &system, .record_type = record_type_named(x, type)};
}

TypeId declare_class(Expander& x, const ClassInfo& info) {
  TypeTable& types = x.datums.types();
  if (const std::optional<TypeId> known = types.find_class(info.type())) return *known;
  TypeId declared;
  for (const ClassInfo* ancestor : reversed(info.precedence)) {
    std::vector<TypeId> supers;
    for (const ClassInfo* super : ancestor->supers()) {
      supers.push_back(types.find_class(super->type()).value());
    }
    const ClassTraits traits = (ancestor->is_struct ? class_traits::Struct : 0U) |
                               (ancestor->is_final ? class_traits::Final : 0U);
    declared =
        types.declare_class(ancestor->type(), x.spelling(ancestor->syntax.name), traits, supers);
  }
  return declared;
}

// The variable that holds an R7RS record type, if the identifier names one.
ast::Variable* r7rs_record_type(Expander& x, Syntax* id) {
  if (!id->is_identifier()) return nullptr;
  const Meaning meaning = x.look_up(id).meaning;
  const auto* variable = std::get_if<ast::Variable*>(&meaning);
  const Module* home = variable != nullptr ? (*variable)->module : nullptr;
  return home != nullptr && !home->is_gerbil && !home->is_stdlib ? *variable : nullptr;
}

std::unique_ptr<Macro> restore_alias(Expander&, const MacroRecipe& recipe) {
  return std::make_unique<TypeAlias>(recipe);
}

}  // namespace

const MacroKind kTypeAliasKind{"type-alias", restore_alias};

TypeName TypeName::of(const ClassInfo& info) {
  return {.defined = &info, .record_type = info.type()};
}

TypeName TypeName::of(const InterfaceInfo& info) {
  return {.interface = &info, .record_type = info.type()};
}

std::string TypeName::spelling(Expander& x) const {
  if (system != nullptr) return ':' + std::string(system->name);
  if (is_interface()) return x.spelling(interface->syntax.name);
  if (defined == nullptr) return record_type->name;
  return (defined->syntax.option("system") != nullptr ? ":" : "") +
         x.spelling(defined->syntax.name);
}

Node* TypeName::value(const Builder& make) const {
  if (is_computed) return call_primitive(make, "%class->type", {make.reference(record_type)});
  if (record_type != nullptr) return make.reference(record_type);
  return call_primitive(make, "%system-type",
                        {make.constant(jird_fixnum(system - system_classes().data()))});
}

Node* TypeName::test(const Builder& make, ast::Variable* subject) const {
  Node* tested = make.reference(subject);
  if (record_type != nullptr) return make.call(PrimId::record_p, {tested, value(make)});
  if (is("t")) return make.constant(JIRD_TRUE);
  if (is("list")) return make.call(PrimId::list_p, {tested});
  if (system->members != types::Never) {
    const auto predicate = std::ranges::find(all_prims(), system->members, &Prim::tested);
    if (predicate != all_prims().end()) return make.call(predicate->id, {tested});
  }
  return call_primitive(make, "%has-type?", {tested, value(make)});
}

TypeName resolve_type(Expander& x, Syntax* name) {
  std::unordered_set<const Macro*> aliases;
  for (Syntax* id = name;;) {
    if (!id->is_identifier()) reject_type(x, id);
    if (const ClassInfo* info = find_class(x, id)) return TypeName::of(*info);
    const Meaning meaning = x.look_up(id).meaning;
    if (const SystemClass* system = system_class_of(meaning))
      return system_type_name(x, *system, name);
    if (ast::Variable* type = record_type_named(x, meaning)) return {.record_type = type};
    if (std::holds_alternative<Broken>(meaning)) throw FormRejected{};
    const auto* macro = std::get_if<const Macro*>(&meaning);
    if (macro != nullptr && (*macro)->recipe().kind == &kInterfaceKind) {
      return TypeName::of(dynamic_cast<const InterfaceInfo&>(**macro));
    }
    if (macro == nullptr || (*macro)->recipe().kind != &kTypeAliasKind) {
      reject_type(x, id);
    }
    if (!aliases.insert(*macro).second) x.reject(kCircularAlias, name, x.spelling(name));
    id = x.store.wrap((*macro)->recipe().source, mark_for(x, **macro, name));
  }
}

TypeName resolve_class(Expander& x, Syntax* name) {
  if (ast::Variable* type = r7rs_record_type(x, name))
    return {.record_type = type, .is_computed = true};
  const TypeName type = resolve_type(x, name);
  if (type.is_interface()) x.reject(kNotAClass, name, x.spelling(name));
  return type;
}

TypeName view_base(Expander& x, Syntax* where) {
  return resolve_type(x, x.library_name("gerbil/core/views", "interface-instance", where));
}

TypeId static_type(Expander& x, const TypeName& type) {
  if (type.defined != nullptr) return declare_class(x, *type.defined);
  TypeTable& types = x.datums.types();
  if (type.record_type == nullptr) return types.system_class(type.system->name).value();
  if (const std::optional<TypeId> known = types.find_class(type.record_type)) return *known;
  if (!type.is_interface()) {
    return types.declare_class(type.record_type, type.spelling(x),
                               class_traits::Struct | class_traits::Final);
  }
  const std::array base{declare_class(x, *view_base(x, type.interface->syntax.name).defined)};
  return types.declare_class(type.record_type, type.spelling(x), class_traits::View, base);
}

Node* make_predicate(Expander& x, const Builder& make, const TypeName& type) {
  ast::Variable* object = make.variable("object");
  return make.lambda(
      {object}, false,
      make.claim(ast::Claim::Kind::Tests, {static_type(x, type)}, type.test(make, object), object));
}

CoreForms system_class_forms() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> spellings;
    for (const SystemClass& row : system_classes())
      spellings.push_back(':' + std::string(row.name));
    return spellings;
  }();
  static const std::vector<CoreForm> forms = [] {
    std::vector<CoreForm> rows;
    rows.reserve(names.size());
    for (const std::string& name : names) rows.push_back({name});
    return rows;
  }();
  return forms;
}

}  // namespace jird
