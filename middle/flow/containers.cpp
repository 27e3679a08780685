#include "middle/flow/containers.h"

#include <array>
#include <string_view>
#include <unordered_map>

namespace jird::ir {
namespace {

using namespace types;

constexpr int64_t kEvery = Heap::kEveryField;
// A longer vector is seldom a record in disguise.
constexpr size_t kMaxWidth = 24;

Type only(const Type& type, TypeBits atoms) { return meet(type, Type::of(atoms)); }
Type or_false(const Type& type) { return join(type, Type::of(False)); }

// The list, and all that its cdrs lead to.
Type tails_of(Heap& heap, Type list) {
  for (Type earlier; list != earlier;) {
    earlier = list;
    list = join(list, heap.load(list, Pair, 1));
  }
  return list;
}

struct Call {
  Heap& heap;
  ValueId id;
  std::span<const Type> args;

  [[nodiscard]] int64_t position() const {
    const Range index = args[1].range;
    return index.low == index.high && index.low >= 0 ? index.low : kEvery;
  }
  [[nodiscard]] Type tails(size_t arg) const { return tails_of(heap, args[arg]); }
  [[nodiscard]] Type elements(size_t arg) const { return elements_of(heap, args[arg]); }
  [[nodiscard]] Type items(const Type& vector) const { return heap.load(vector, Vector, kEvery); }
  [[nodiscard]] Type list(const Type& elements, const Type& end = Type::of(Null)) const {
    return new_list(heap, id, elements, end);
  }
  // It is empty only if the first argument is.
  [[nodiscard]] Type prefix(const Type& end) const {
    const Type made = list(elements(0), end);
    return args[0].overlaps(Null) ? made : only(heap.made_by(id, Pair, 2), made.atoms);
  }
  [[nodiscard]] Type store(TypeBits kind, int64_t field, const Type& value) const {
    heap.store(args[0], kind, field, value);
    return Type::of(Void);
  }
  [[nodiscard]] Type filled(TypeBits kind, const Type& items,
                            const Type& length = Type::of(Length)) const {
    const Type made = heap.made_by(id, kind, 0);
    if (length.range.high > 0) heap.store(made, kind, kEvery, items);
    if (kind == Vector) heap.store(made, kind, Heap::kLength, only(length, Length));
    return made;
  }
  [[nodiscard]] Type tuple(TypeBits kind) const {
    const Type made = heap.made_by(id, kind, args.size() <= kMaxWidth ? args.size() : 0);
    const int64_t count = std::ssize(args);
    for (int64_t i = 0; i < count; ++i) heap.store(made, kind, i, args[i]);
    if (kind == Vector) heap.store(made, kind, Heap::kLength, Type::of_range({count, count}));
    return made;
  }
};

using Rule = Type (*)(const Call&);

Type found_tail(const Call& c) { return or_false(only(c.tails(1), Pair)); }
Type found_entry(const Call& c) { return or_false(only(c.elements(1), Pair)); }
Type some_pair(const Call& c) { return only(c.tails(0), Pair); }

Type joined_lists(const Call& c) {
  const Type lists = c.elements(0);
  return c.list(elements_of(c.heap, lists), lists);
}

Type reversed_in_place(const Call& c) {
  const Type pairs = some_pair(c);
  const Type all = join(pairs, c.args[1]);
  c.heap.store(pairs, Pair, 1, all);
  return all;
}

constexpr auto kRules = std::to_array<std::pair<std::string_view, Rule>>({
    {"cons", [](const Call& c) { return c.tuple(Pair); }},
    {"car", [](const Call& c) { return c.heap.load(c.args[0], Pair, 0); }},
    {"cdr", [](const Call& c) { return c.heap.load(c.args[0], Pair, 1); }},
    {"set-car!", [](const Call& c) { return c.store(Pair, 0, c.args[1]); }},
    {"set-cdr!", [](const Call& c) { return c.store(Pair, 1, c.args[1]); }},

    {"%make-list", [](const Call& c) { return c.list(c.args[1]); }},
    {"list-copy",
     [](const Call& c) { return c.list(c.elements(0), only(c.tails(0), Any & ~Pair)); }},
    {"reverse", [](const Call& c) { return c.prefix(Type::of(Null)); }},
    {"%append", [](const Call& c) { return c.prefix(c.args[1]); }},
    {"append-reverse", [](const Call& c) { return c.prefix(c.args[1]); }},
    {"append-reverse!", reversed_in_place},
    {"%join-lists", joined_lists},
    {"take", [](const Call& c) { return c.list(c.elements(0)); }},
    {"list-tail", [](const Call& c) { return c.tails(0); }},
    {"%pair-at", some_pair},
    {"last-pair", some_pair},
    {"%cars", [](const Call& c) { return or_false(c.list(c.heap.load(c.elements(0), Pair, 0))); }},
    {"%cdrs", [](const Call& c) { return c.list(c.heap.load(c.elements(0), Pair, 1)); }},
    {"memq", found_tail},
    {"memv", found_tail},
    {"%member", found_tail},
    {"assq", found_entry},
    {"assv", found_entry},
    {"%assoc", found_entry},
    {"%fixnum-range", [](const Call& c) { return c.list(Type::of(Fixnum)); }},
    {"%string->list", [](const Call& c) { return c.list(Type::of(Char)); }},
    {"string-split", [](const Call& c) { return c.list(Type::of(String)); }},

    {"%vector", [](const Call& c) { return c.tuple(Vector); }},
    {"%make-vector", [](const Call& c) { return c.filled(Vector, c.args[1], c.args[0]); }},
    {"vector-length", [](const Call& c) { return c.heap.load(c.args[0], Vector, Heap::kLength); }},
    {"vector-ref", [](const Call& c) { return c.heap.load(c.args[0], Vector, c.position()); }},
    {"vector-set!", [](const Call& c) { return c.store(Vector, c.position(), c.args[2]); }},
    {"%vector-fill!", [](const Call& c) { return c.store(Vector, kEvery, c.args[1]); }},
    {"%vector-copy!", [](const Call& c) { return c.store(Vector, kEvery, c.items(c.args[2])); }},
    {"%vector-copy", [](const Call& c) { return c.filled(Vector, c.items(c.args[0])); }},
    {"%join-vectors", [](const Call& c) { return c.filled(Vector, c.items(c.elements(0))); }},
    {"list->vector", [](const Call& c) { return c.filled(Vector, c.elements(0)); }},
    {"%vector->list", [](const Call& c) { return c.list(c.items(c.args[0])); }},
    {"%string->vector", [](const Call& c) { return c.filled(Vector, Type::of(Char)); }},

    {"box", [](const Call& c) { return c.tuple(Box); }},
    {"unbox", [](const Call& c) { return c.heap.load(c.args[0], Box, 0); }},
    {"set-box!", [](const Call& c) { return c.store(Box, 0, c.args[1]); }},

    {"%values", [](const Call& c) { return c.tuple(Values); }},
    {"%values-ref", [](const Call& c) { return c.heap.load(c.args[0], Values, c.position()); }},
    {"%list->values",
     [](const Call& c) { return join(c.elements(0), c.filled(Values, c.elements(0))); }},
});

}  // namespace

Type elements_of(Heap& heap, const Type& list) { return heap.load(tails_of(heap, list), Pair, 0); }

Type new_list(Heap& heap, ValueId maker, const Type& elements, const Type& end) {
  if (elements.empty()) return end;
  const Type pairs = heap.made_by(maker, Pair, 2);
  const Type list = join(pairs, end);
  heap.store(pairs, Pair, 0, elements);
  heap.store(pairs, Pair, 1, list);
  return list;
}

std::optional<Type> apply_container_prim(Heap& heap, ValueId id, PrimId prim,
                                         std::span<const Type> args) {
  static const auto rules = [] {
    std::unordered_map<PrimId, Rule> map;
    for (const auto& [name, rule] : kRules) map.emplace(find_prim(name).value(), rule);
    return map;
  }();
  const auto rule = rules.find(prim);
  if (rule == rules.end()) return std::nullopt;
  return rule->second({heap, id, args});
}

}  // namespace jird::ir
