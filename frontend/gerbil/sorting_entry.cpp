#include "frontend/gerbil/sorting_entry.h"

#include "frontend/definition.h"
#include "frontend/expand/builder.h"

namespace jird {
namespace {

// Names that stand for each other never have a value.
constexpr int kMaxAliases = 16;

}  // namespace

const ast::Node& entry_of(const ast::Node& node) {
  const auto* scope = std::get_if<ast::Scope>(&node.form);
  const bool binds_body = scope != nullptr && scope->bindings.size() == 1 &&
                          scope->bindings[0].variable != nullptr &&
                          scope->bindings[0].variable->name == kSharedBody;
  const ast::Node* entry = binds_body ? scope->body : &node;
  return *entry;
}

std::optional<SortingEntry> as_sorting_entry(const ast::Node& node) {
  const auto* entry = std::get_if<ast::Lambda>(&entry_of(node).form);
  const auto* call = entry != nullptr ? std::get_if<ast::Call>(&entry->body->form) : nullptr;
  if (call == nullptr || call->args.size() != 2) return std::nullopt;
  const auto* body = std::get_if<ast::Reference>(&call->args[0]->form);
  const auto* sort = std::get_if<ast::Call>(&call->args[1]->form);
  const auto* prim = sort != nullptr ? std::get_if<ast::Primitive>(&sort->callee->form) : nullptr;
  if (body == nullptr || prim == nullptr || !body->variable->name.starts_with(kSharedBody) ||
      prim_info(prim->prim).name != "%sort-arguments") {
    return std::nullopt;
  }
  return SortingEntry{body->variable, std::get<ast::Constant>(sort->args[0]->form).datum};
}

std::optional<SortingEntry> sorting_entry_of(const ast::Variable& variable) {
  const ast::Node* definition = definition_of(variable);
  for (int aliases = 0; definition != nullptr && aliases < kMaxAliases; ++aliases) {
    const auto* alias = std::get_if<ast::Reference>(&definition->form);
    if (alias == nullptr) return as_sorting_entry(*definition);
    definition = definition_of(*alias->variable);
  }
  return std::nullopt;
}

}  // namespace jird
