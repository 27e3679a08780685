// The part of `Diagnosis` that tells other modules of this one's variables, and reads of theirs.
#include "frontend/types/type_table.h"
#include "middle/flow/diagnosis.h"
#include "middle/flow/keyword_calls.h"

namespace jird::ir {
namespace {

// No program sees the mark of a missing value, so a type has it only if that makes it simpler.
TypeId published(const Type& type) {
  const Type mark = Type::of(types::Undefined);
  return (type.overlaps(types::Other) ? join(type, mark) : without(type, mark)).described();
}

TypeId published_demand(const Type& demand) {
  return demand.empty() ? kAnyType : published(demand);
}

// An arrow cannot say that any keyword will do, and then no argument has a sure place.
ArrowType sorting_arrow(const KeywordDemands& demands, TypeId result) {
  ArrowType arrow{.result = result};
  if (demands.has_rest || demands.takes_any_keyword) arrow.rest = kAnyType;
  if (demands.takes_any_keyword) return arrow;
  for (const Type& demand : demands.positional) {
    (arrow.required.size() < demands.required_count ? arrow.required : arrow.optional)
        .push_back(published_demand(demand));
  }
  for (const auto& [label, demand] : demands.keywords) {
    arrow.keys.emplace_back(label, published_demand(demand));
  }
  return arrow;
}

}  // namespace

const ast::Variable* Diagnosis::imported_by(ValueId value) const {
  if (!value || program_[value].op != Op::GlobalRef) return nullptr;
  return program_.globals[program_[value].global].shared;
}

Type Diagnosis::type_of_import(ValueId id) {
  const ast::Variable& variable = *imported_by(id);
  if (variable.assigned || variable.module->is_open) return Type::of(types::Any);
  Type type = Type::from(table_, facts_of(variable).summary.type.value_or(kAnyType));
  if (type.atoms == types::Procedure || database_.find_entry(variable) != nullptr) {
    type = Type::of(types::Procedure);
    type.only = id;
  }
  return type;
}

TypeId Diagnosis::arrow_of(FunctionId function) {
  if (const std::optional<KeywordBody> body = keyword_body_of(program_, function)) {
    std::vector<Type> by_slot;
    for (const Slot& demand : procedures_[body->function].demands) by_slot.push_back(demand.type);
    return table_.arrow(sorting_arrow(KeywordDemands::of(program_, body->layout, by_slot),
                                      published(functions_[body->function].result.type)));
  }
  ArrowType arrow{.result = published(functions_[function].result.type)};
  for (size_t i = 0; i < required_count(program_, function); ++i) {
    arrow.required.push_back(published_demand(procedures_[function].demands[i].type));
  }
  if (program_[function].has_rest) arrow.rest = kAnyType;
  return table_.arrow(arrow);
}

ast::Summary Diagnosis::summary_of(const Type& type) {
  if (const ast::Variable* original = imported_by(type.only)) return facts_of(*original).summary;
  if (!type.only || !program_[type.only].makes_procedure()) return {published(type)};

  std::vector<FunctionId> clauses;
  for (const ValueId clause : program_[type.only].args) {
    if (program_[clause].function) clauses.push_back(program_[clause].function);
  }
  if (program_[type.only].function) clauses.push_back(program_[type.only].function);
  ast::Summary summary{.is_clean = true, .may_escape = false};
  std::vector<TypeId> arrows;
  for (const FunctionId function : clauses) {
    const std::optional<KeywordBody> body = keyword_body_of(program_, function);
    const Procedure& procedure = procedures_[body ? body->function : function];
    arrows.push_back(arrow_of(function));
    summary.is_clean &= !procedure.changes_contents && !procedure.changes_variables;
    summary.may_escape |= procedure.may_escape;
    const bool is_predicate = !body && clauses.size() == 1 && !procedure.if_true.type.empty() &&
                              !procedure.if_false.type.empty();
    if (is_predicate && procedure.if_true.type != procedure.if_false.type) {
      summary.if_true = published(procedure.if_true.type);
      summary.if_false = published(procedure.if_false.type);
    }
  }
  summary.type = arrows.empty()       ? TypeId::of(types::Procedure)
                 : arrows.size() == 1 ? arrows[0]
                                      : table_.make({TypeKind::And, arrows});
  return summary;
}

void Diagnosis::save_summaries() {
  for (const auto& [variable, fixed, global, step] : outline_.definitions) {
    ast::Summary summary = summary_of(fixed ? facts_.type_of(fixed) : globals_[global].type);
    // For a record type, this carries its class to other modules.
    if (const std::optional<TypeId> known = table_.find_class(variable)) summary.if_true = known;
    facts_of(*variable).summary = summary;
  }
}

}  // namespace jird::ir
