#include "frontend/types/variable_order.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "frontend/types/type_printer.h"
#include "frontend/types/type_store.h"

namespace jird {
namespace {

using enum TypeKind;

// The places at which each variable is printed. Members of a union that look alike share places, so
// that a later use decides between their variables.
class UseFinder {
 public:
  explicit UseFinder(TypeTable& table) : table_(table) {}

  void visit(TypeId type) {
    if (!table_.store().has(type, type_parts::Variable) || ++visits_[type] > kMaxVisits) return;
    const TypeNode& node = table_.node(type);
    if (node.kind == Variable) {
      places[type].push_back(next_++);
      return;
    }
    TypeList children = node.children;
    if (node.kind == Qualified || node.kind == Effects || node.kind == Or || node.kind == And) {
      const size_t count = children.size() - (node.kind == Or || node.kind == And ? 0 : 1);
      visit_unordered(children.first(count));
      children = children.subspan(count);
    }
    for (const TypeId child : children) visit(child);
  }

  std::unordered_map<TypeId, std::vector<size_t>> places;

 private:
  static constexpr int kMaxVisits = 4;

  void visit_unordered(TypeList members) {
    std::vector<std::pair<std::string, TypeId>> sorted;
    for (const TypeId member : members) sorted.emplace_back(outline(table_, member), member);
    std::ranges::sort(sorted);
    size_t start = next_;
    for (size_t i = 0; i < sorted.size(); ++i) {
      const size_t end = next_;
      if (i == 0 || sorted[i].first != sorted[i - 1].first) start = end;
      next_ = start;
      visit(sorted[i].second);
      next_ = std::max(next_, end);
    }
  }

  TypeTable& table_;
  std::unordered_map<TypeId, int> visits_;
  size_t next_ = 0;
};

}  // namespace

std::vector<TypeId> used_variables(TypeTable& table, TypeList variables, TypeId body) {
  UseFinder uses(table);
  uses.visit(body);
  std::vector<TypeId> used(variables.begin(), variables.end());
  // A variable is newer than those in its bound.
  std::ranges::sort(used, std::greater());
  for (const TypeId variable : used) {
    if (uses.places.contains(variable)) uses.visit(table.node(variable).children[0]);
  }
  std::erase_if(used, [&](TypeId variable) { return !uses.places.contains(variable); });
  for (auto& [_, places] : uses.places) places.push_back(std::numeric_limits<size_t>::max());
  std::ranges::sort(used, [&](TypeId a, TypeId b) { return uses.places[a] < uses.places[b]; });
  return used;
}

}  // namespace jird
