#include "frontend/classes/type_name.h"

#include <algorithm>
#include <memory>
#include <unordered_set>

#include "frontend/classes/support.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kUnknownType{"unknown-type", "`{}` is not a type"};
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
    x.report(kUnknownType, name, x.store.describe(name));
  }
  throw FormRejected{};
}

TypeName system_type_name(Expander& x, const SystemClass& system, Syntax* where) {
  if (system.module.empty()) return {.system = &system};
  const Meaning type = x.resolve(x.library_name(system.module, system.record_type, where)).meaning;
  return {.system = &system, .record_type = std::get<ast::Variable*>(type)};
}

}  // namespace

const MacroKind kTypeAliasKind{"type-alias",
                               [](Expander&, const MacroRecipe& recipe) -> std::unique_ptr<Macro> {
                                 return std::make_unique<TypeAlias>(recipe);
                               }};

std::string TypeName::spelling(Expander& x) const {
  return defined != nullptr ? x.spelling(defined->syntax.name) : ':' + std::string(system->name);
}

Node* TypeName::value(const Builder& make) const {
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
    if (const ClassInfo* info = find_class(x, id))
      return {.defined = info, .record_type = info->type()};
    const Meaning meaning = x.look_up(id).meaning;
    if (const SystemClass* system = system_class_of(meaning))
      return system_type_name(x, *system, name);
    if (std::holds_alternative<Broken>(meaning)) throw FormRejected{};
    const auto* macro = std::get_if<const Macro*>(&meaning);
    if (macro == nullptr || (*macro)->recipe().kind != &kTypeAliasKind) {
      reject_type(x, id);
    }
    if (!aliases.insert(*macro).second) x.reject(kCircularAlias, name, x.spelling(name));
    id = x.store.wrap((*macro)->recipe().source, mark_for(x, **macro, name));
  }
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
