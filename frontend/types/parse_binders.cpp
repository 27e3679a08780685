// The forms that bind type variables.
#include <algorithm>
#include <set>
#include <utility>

#include "frontend/types/parser_state.h"
#include "frontend/types/variable_order.h"

namespace jird {

using enum TypeKind;

namespace {

std::vector<const Name*> names_in(Syntax* syntax) {
  std::vector<const Name*> names;
  std::vector<Syntax*> pending{syntax};
  for (size_t i = 0; syntax != nullptr && i < pending.size() && i < kMaxWrittenSize; ++i) {
    Syntax* next = pending[i];
    if (next->is_identifier()) names.push_back(next->name());
    if (next->is_pair()) pending.insert(pending.end(), {next->car(), next->cdr()});
  }
  return names;
}

}  // namespace

TypeId TypeParser::parse_variable(Syntax* syntax, std::string_view role) {
  const std::optional<TypeId> variable = find_variable(syntax);
  if (variable) return use(syntax, *variable, role);
  const auto outer = syntax->is_identifier() && scope_.type ? scope_.type(syntax) : std::nullopt;
  if (!outer || table_.kind(*outer) != Variable) reject(kMalformedType, syntax, "a type variable");
  return *outer;
}

TypeId TypeParser::parse_binder(const TypeForm& form, Syntax* head, Syntax* body) {
  const bool is_list = head->is_list() && (head->is_pair() || form.kind != Lambda);
  if (form.kind == Mu ? !head->is_identifier() : !is_list) reject(kMalformedType, head, form.usage);
  std::vector<std::pair<Syntax*, Syntax*>> entries;  // each a name, and its bound or null
  for (Syntax* item : form.kind == Mu ? std::vector{head} : head->items()) {
    const bool has_bound = form.kind != Lambda && item->is_list() && item->length() == 3 &&
                           word(item->cdr()->car()) == "<=";
    Syntax* id = has_bound ? item->car() : item;
    if (!id->is_identifier()) {
      reject(kMalformedType, item,
             form.kind == Lambda ? "a variable" : "VARIABLE or (VARIABLE <= TYPE)");
    }
    entries.emplace_back(id, has_bound ? item->items()[2] : nullptr);
  }
  std::set<const Name*> names;
  for (const auto& [id, _] : entries) {
    if (!names.insert(id->name()).second) reject(kRepeatedInType, id, word(id));
  }
  const std::vector<TypeId> variables = declare(entries);
  if (form.kind == Mu) use(head, variables[0], kTypeKind);
  const TypeId type = form.kind == Lambda ? parse_any_kind(body) : parse(body);
  for (const Name* name : names) variables_[name].pop_back();
  if (form.kind == Forall && depth_ == 1 && scope_.quantified != nullptr) {
    for (size_t i = 0; i < entries.size(); ++i) {
      scope_.quantified->emplace_back(entries[i].first->name(), variables[i]);
    }
    order_as_bound(table_, *scope_.quantified, type);
  }
  return table_.bind(form.kind, variables, type);
}

std::vector<TypeId> TypeParser::declare(const std::vector<std::pair<Syntax*, Syntax*>>& entries) {
  std::unordered_map<const Name*, size_t> positions;
  for (const auto& [id, _] : entries) positions.emplace(id->name(), positions.size());
  std::vector<TypeId> variables(entries.size());
  std::vector<bool> is_started(entries.size());
  const std::function<void(size_t)> declare_one = [&](size_t i) {
    const auto [id, bound] = entries[i];
    if (variables[i] != kNeverType) return;
    if (is_started[i])
      reject(kInvalidType, id, "the bound of `" + word(id) + "` depends on itself");
    if (++depth_ > kMaxWrittenDepth) throw TypeFault{"this type nests too deeply"};
    is_started[i] = true;
    for (const Name* name : names_in(bound)) {
      if (const auto other = positions.find(name); other != positions.end())
        declare_one(other->second);
    }
    --depth_;
    variables[i] = table_.new_variable(word(id), bound == nullptr ? kAnyType : parse(bound));
    variables_[id->name()].push_back(variables[i]);
  };
  for (size_t i = 0; i < entries.size(); ++i) declare_one(i);
  return variables;
}

void order_as_bound(TypeTable& table, NamedVariables& variables, TypeId body) {
  std::vector<TypeId> all;
  for (const auto& [name, variable] : variables) all.push_back(variable);
  const std::vector<TypeId> used = used_variables(table, all, body);
  std::ranges::sort(variables, {}, [&](const auto& entry) {
    return std::ranges::find(used, entry.second) - used.begin();
  });
}

}  // namespace jird
