#include "frontend/types/binders.h"

#include <algorithm>
#include <utility>

#include "frontend/types/emptiness.h"
#include "frontend/types/type_printer.h"
#include "frontend/types/variable_order.h"

namespace jird {
namespace {

using enum TypeKind;

// Trades variables for indexes, or indexes for types, without normalizing.
class Reindexer {
 public:
  using Replace = std::function<TypeId(TypeId leaf, uint32_t depth)>;

  Reindexer(TypeTable& table, TypeKind leaf, Replace replace)
      : table_(table), leaf_(leaf), replace_(std::move(replace)) {}

  TypeId operator()(TypeId type, uint32_t depth = 0) {
    const TypeFacts facts = table_.store().facts(type);
    if (leaf_ == Bound ? facts.loose <= depth : (facts.parts & type_parts::Variable) == 0)
      return type;
    if (table_.kind(type) == leaf_) return replace_(type, depth);
    const uint64_t key = pair_key(type, {depth});
    if (const auto known = done_.find(key); known != done_.end()) return known->second;
    TypeNode node = table_.node(type);
    const uint32_t inner = depth + binder_count(node);
    for (TypeId& child : node.children) child = (*this)(child, inner);
    if (node.kind == Effects || node.kind == Qualified) {
      std::sort(node.children.begin(), node.children.end() - 1);
    }
    return done_[key] = table_.intern(std::move(node));
  }

 private:
  TypeTable& table_;
  TypeKind leaf_;
  Replace replace_;
  std::unordered_map<uint64_t, TypeId> done_;
};

// `part` is a child of a binder, and `argument` gives the type for each of its variables.
TypeId fill(TypeTable& table, TypeId part, const std::function<TypeId(size_t)>& argument) {
  return Reindexer(table, Bound, [&](TypeId index, uint32_t depth) {
    return argument(table.node(index).number - depth);
  })(part);
}

std::vector<TypeId> new_variables(TypeTable& table, TypeId binder,
                                  const std::function<TypeId(TypeId)>& change_bound) {
  const TypeNode& node = table.node(binder);
  std::vector<TypeId> variables(binder_count(node));
  // A bound may name other variables of the binder, but never in a cycle.
  const std::function<TypeId(size_t)> variable = [&](size_t i) {
    if (variables[i] == kNeverType) {
      const TypeId bound = node.kind == Mu ? kAnyType : fill(table, node.children[i], variable);
      variables[i] = table.new_variable(variable_name(i), change_bound(bound));
    }
    return variables[i];
  };
  for (size_t i = 0; i < variables.size(); ++i) variable(i);
  return variables;
}

TypeId close(TypeTable& table, TypeKind binder, TypeList variables, TypeId body) {
  std::unordered_map<TypeId, uint32_t> positions;
  for (const TypeId variable : variables) positions.emplace(variable, positions.size());
  Reindexer abstract(table, Variable, [&](TypeId variable, uint32_t depth) {
    const auto found = positions.find(variable);
    if (found == positions.end()) return variable;
    return table.intern({.kind = Bound, .number = found->second + depth});
  });
  TypeNode node{binder};
  if (binder != Mu) {
    for (const TypeId variable : variables) {
      node.children.push_back(abstract(table.node(variable).children[0]));
    }
  }
  node.children.push_back(abstract(body));
  return table.intern(std::move(node));
}

TypeId close_mu(TypeTable& table, TypeId self, TypeId body) {
  const auto is_self = [&](TypeId variable) { return variable == self; };
  if (!any_variable(table, body, is_self)) return body;
  if (!is_guarded(table, self, body)) {
    throw TypeFault{"the variable of a `mu` must lie inside a container, a row or an arrow"};
  }
  const TypeId type = close(table, Mu, {&self, 1}, body);
  if (is_subset(table, type, kNeverType)) return kNeverType;
  const TypeId atoms = TypeId::of(table.atoms(type));
  if (is_subset(table, atoms, type)) return atoms;
  if (atoms.raw != types::List) return type;
  const TypeId element = table.car(body);
  if (any_variable(table, element, is_self)) return type;
  const TypeId list = table.list_of(element);
  return is_subset(table, list, type) && is_subset(table, type, list) ? list : type;
}

class Replacer {
 public:
  Replacer(TypeTable& table, const std::function<TypeId(TypeId)>& replace)
      : table_(table), replace_(replace) {}

  TypeId visit(TypeId type) {
    if (!table_.store().has(type, type_parts::Variable)) return type;
    if (const auto known = done_.find(type); known != done_.end()) return known->second;
    const TypeId result = rebuild(type);
    return done_[type] = result;
  }

 private:
  TypeId rebuild(TypeId type) {
    TypeNode node = table_.node(type);
    if (node.kind == Variable) return replace_(type);
    if (binder_count(node) == 0) {
      for (TypeId& child : node.children) child = visit(child);
      return node == table_.node(type) ? type : table_.make(std::move(node));
    }
    const std::vector<TypeId> variables =
        new_variables(table_, type, [&](TypeId bound) { return visit(bound); });
    const TypeId body = fill(table_, node.children.back(), [&](size_t i) { return variables[i]; });
    return table_.bind(node.kind, variables, visit(body));
  }

  TypeTable& table_;
  const std::function<TypeId(TypeId)>& replace_;
  std::unordered_map<TypeId, TypeId> done_;
};

// Searches the free variables, but only inside the kinds that `enters` accepts.
template <typename Enters>
bool search(TypeTable& table, TypeId type, Enters enters, const std::function<bool(TypeId)>& test) {
  if (!table.store().has(type, type_parts::Variable)) return false;
  std::unordered_set<TypeId> seen;
  for (std::vector<TypeId> pending{type}; !pending.empty();) {
    const TypeId next = pending.back();
    pending.pop_back();
    if (!table.store().has(next, type_parts::Variable) || !seen.insert(next).second) continue;
    const TypeNode& node = table.node(next);
    if (node.kind == Variable) {
      if (test(next)) return true;
    } else if (enters(node.kind)) {
      pending.insert(pending.end(), node.children.begin(), node.children.end());
    }
  }
  return false;
}

}  // namespace

bool any_variable(TypeTable& table, TypeId type, const std::function<bool(TypeId)>& test) {
  return search(table, type, [](TypeKind) { return true; }, test);
}

bool is_guarded(TypeTable& table, TypeId variable, TypeId type) {
  const auto is_no_guard = [](TypeKind kind) {
    return kind < Pair || (kind > Effects && kind != Named);
  };
  return !search(table, type, is_no_guard, [&](TypeId other) { return other == variable; });
}

TypeId replace_variables(TypeTable& table, TypeId type,
                         const std::function<TypeId(TypeId)>& replace) {
  return Replacer(table, replace).visit(type);
}

TypeId unfold(TypeTable& table, TypeId type) {
  TypeStore& store = table.store();
  if (const auto known = store.unfolded.find(type); known != store.unfolded.end()) {
    return known->second;
  }
  const TypeNode& node = table.node(type);
  const TypeId step =
      node.kind == Mu
          ? fill(table, node.children[0], [&](size_t) { return type; })
          : table.intern(
                {Or, {TypeId::of(types::Null), table.intern({Pair, {node.children[0], type}})}});
  store.folded.emplace(step, type);
  return store.unfolded[type] = step;
}

TypeId TypeTable::new_variable(std::string name, TypeId bound) {
  return intern({Variable, {bound}, std::move(name), nullptr, ++store_->variable_count});
}

std::vector<TypeId> TypeTable::variables_for(TypeId binder) {
  return new_variables(*this, binder, [](TypeId bound) { return bound; });
}

TypeId TypeTable::bind(TypeKind binder, TypeList variables, TypeId body) {
  if (binder == Lambda) return close(*this, binder, variables, body);
  check_complete(*this, body);
  if (binder == Mu) return close_mu(*this, variables[0], body);
  std::vector<TypeId> all(variables.begin(), variables.end());
  if (kind(body) == binder) {
    const std::vector<TypeId> inner = variables_for(body);
    all.insert(all.end(), inner.begin(), inner.end());
    body = open(body, inner);
  }
  const std::vector<TypeId> used = used_variables(*this, all, body);
  return used.empty() ? body : close(*this, binder, used, body);
}

TypeId TypeTable::open(TypeId binder, TypeList arguments) {
  const std::unordered_set<TypeId> distinct(arguments.begin(), arguments.end());
  // New variables change nothing that the normal form depends on.
  const auto is_new = [&](TypeId type) { return kind(type) == Variable && type > binder; };
  if (distinct.size() == arguments.size() && std::ranges::all_of(arguments, is_new)) {
    return fill(*this, node(binder).children.back(), [&](size_t i) { return arguments[i]; });
  }
  const std::vector<TypeId> variables = variables_for(binder);
  return substitute(open(binder, variables), variables, arguments);
}

TypeId TypeTable::substitute(TypeId type, TypeList variables, TypeList replacements) {
  return replace_variables(*this, type, [&](TypeId variable) {
    const auto found = std::ranges::find(variables, variable);
    return found == variables.end() ? variable : replacements[found - variables.begin()];
  });
}

}  // namespace jird
