#include "middle/database/special_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "middle/database/call.h"
#include "middle/flow/singletons.h"
#include "middle/flow/wording.h"
#include "middle/passes/prim_types.h"

namespace jird::ir {
namespace {

using namespace types;
using Shapes = std::vector<TypeId>;

// No rule follows or builds more elements than this.
constexpr size_t kMaxElements = 256;
// The most calls of one procedure that are listed.
constexpr size_t kMaxInvocations = 8;
constexpr TypeId kNull = TypeId::of(Null);

// The elements that a list is certain to start with, and what follows them.
struct Spine {
  Shapes elements;
  TypeId rest;

  [[nodiscard]] bool is_whole() const { return rest == kNull; }
};

Spine spine_of(const Call& call, size_t index) {
  Spine spine{{}, call.shape(index)};
  while (call.table.atoms(spine.rest) == Pair && spine.elements.size() < kMaxElements) {
    spine.elements.push_back(call.table.car(spine.rest));
    spine.rest = call.table.cdr(spine.rest);
  }
  return spine;
}

Shapes shapes_of(const Call& call) {
  Shapes shapes;
  for (size_t i = 0; i < call.args.size(); ++i) shapes.push_back(call.shape(i));
  return shapes;
}

std::optional<size_t> small_count(Range range) {
  if (range.low != range.high || std::cmp_greater(range.low, kMaxElements)) return std::nullopt;
  return range.low;
}

TypeId any_list(const Call& call) { return call.table.list_of(kAnyType); }

// Making.

void cons(Call& call) {
  Shapes cars = shapes_of(call);
  cars.pop_back();
  call.gives(call.table.list(cars, call.shape(cars.size())));
}

void list(Call& call) { call.gives(call.table.list(shapes_of(call))); }
void vector(Call& call) { call.gives(call.table.vector(shapes_of(call))); }

void values(Call& call) {
  call.result =
      call.args.size() == 1 ? call.args[0] : call.type(call.table.values(shapes_of(call)));
}

std::optional<Shapes> repeated(const Call& call) {
  const auto count = small_count(call.args[0].range);
  if (!count) return std::nullopt;
  return Shapes(*count,
                call.args.size() == 2 ? call.table.bounded(call.shape(1)) : TypeId::of(Fixnum));
}

void make_list(Call& call) {
  if (const auto elements = repeated(call)) call.gives(call.table.list(*elements));
}

void make_vector(Call& call) {
  // Its elements are one type, so it is small at any length.
  if (const auto elements = repeated(call)) call.result = call.type(call.table.vector(*elements));
}

void reverse(Call& call) {
  Spine spine = spine_of(call, 0);
  if (spine.is_whole()) {
    std::ranges::reverse(spine.elements);
    call.gives(call.table.list(spine.elements));
  } else if (!spine.elements.empty()) {
    const TypeId element = call.table.list_element(call.shape(0));
    call.gives(call.table.pair(element, call.table.list_of(element)));
  }
}

TypeId prepend(const Call& call, const Spine& spine, TypeId tail) {
  TypeTable& table = call.table;
  if (!spine.is_whole()) {
    const TypeId element = table.list_element(spine.rest);
    const TypeId after_one = table.is_subtype(tail, any_list(call))
                                 ? table.list_of(table.join(element, table.list_element(tail)))
                                 : kAnyType;
    tail = table.join(tail, table.pair(element, after_one));
  }
  return table.bounded(table.list(spine.elements, tail));
}

void append(Call& call) {
  if (call.args.empty()) return call.gives(kNull);
  const size_t last = call.args.size() - 1;
  for (size_t i = 0; i < last; ++i) {
    if (!call.require(i, call.type(any_list(call)))) return;
  }
  TypeId result = call.shape(last);
  for (size_t i = last; i-- > 0;) result = prepend(call, spine_of(call, i), result);
  call.gives(result);
}

void list_to_vector(Call& call) {
  const Spine spine = spine_of(call, 0);
  if (spine.is_whole()) call.gives(call.table.vector(spine.elements));
}

void vector_to_list(Call& call) {
  const auto count = small_count(call.size_of(0));
  if (!count || call.args.size() != 1) return;
  Shapes elements;
  for (size_t i = 0; i < *count; ++i)
    elements.push_back(call.table.vector_element(call.shape(0), i));
  call.gives(call.table.list(elements));
}

// Taking apart.

void car(Call& call) { call.result = call.type(call.table.car(call.shape(0))); }
void cdr(Call& call) { call.result = call.type(call.table.cdr(call.shape(0))); }
void size(Call& call) { call.result = Type::of_range(call.size_of(0)); }

void length(Call& call) {
  const Spine spine = spine_of(call, 0);
  const int64_t least = std::ssize(spine.elements);
  call.result = Type::of_range({least, spine.is_whole() ? least : Type::of(Length).range.high});
}

void vector_ref(Call& call) {
  call.result =
      call.type(call.table.vector_element(call.shape(0), small_count(call.args[1].range)));
}

// What follows as many pairs of the first argument as the second counts, if that is known. The call
// fails unless there are these and `more`.
std::optional<TypeId> skip_pairs(Call& call, size_t more) {
  const Range count = call.args[1].range;
  const size_t skipped = std::min<size_t>(count.low, kMaxElements);
  TypeId rest = call.shape(0);
  for (size_t i = 0; i < skipped + more; ++i) {
    if ((call.table.atoms(rest) & Pair) == 0) {
      call.fail(fmt::format("needs a list of at least {}, but gets one of {}{}",
                            counted(count.low + more, "element"),
                            spine_of(call, 0).elements.size() == i ? "" : "at most ", i));
      return std::nullopt;
    }
    if (i < skipped) rest = call.table.cdr(rest);
  }
  if (skipped + more > 0) call.require(0, Type::of(Pair));
  return small_count(count) ? std::optional(rest) : std::nullopt;
}

void list_tail(Call& call) {
  if (const auto rest = skip_pairs(call, 0)) call.gives(*rest);
}

void pair_at(Call& call) {
  if (const auto rest = skip_pairs(call, 1)) call.gives(*rest);
}

void list_ref(Call& call) {
  const auto rest = skip_pairs(call, 1);
  call.gives(rest ? call.table.car(*rest) : call.table.list_element(call.shape(0)));
}

void has_element(Call& call) { skip_pairs(call, 1); }

void take(Call& call) {
  if (!skip_pairs(call, 0)) return;
  Shapes elements;
  for (TypeId rest = call.shape(0); std::ssize(elements) < call.args[1].range.low;) {
    elements.push_back(call.table.car(rest));
    rest = call.table.cdr(rest);
  }
  call.gives(call.table.list(elements));
}

// Comparing.

void same(Call& call) {
  call.outcome.if_false.assign(2, Type::of(Any));
  for (size_t i = 0; i < 2; ++i) {
    const Type& other = call.args[1 - i];
    call.outcome.if_true.push_back(restrict_range(Type::of(other.atoms), other.range));
    if (std::has_single_bit(other.atoms) && other.within(kSingletons)) {
      call.outcome.if_false[i] = Type::of(Any & ~other.atoms);
    }
  }
}

void compare_with_zero(Call& call, Relation relation) {
  const Type zero = Type::of_range({0, 0});
  call.outcome.if_true = {constrain(call.args[0], relation, zero)};
  call.outcome.if_false = {constrain(call.args[0], relation.negated(), zero)};
}

void negative(Call& call) { compare_with_zero(call, {.less = true}); }
void zero(Call& call) { compare_with_zero(call, {.equal = true}); }
void positive(Call& call) { compare_with_zero(call, {.greater = true}); }

void member(Call& call) {
  call.outcome.if_true = {Type::of(call.table.atoms(call.table.list_element(call.shape(1))))};
}

// Calling.

void apply(Call& call) {
  const size_t last = call.args.size() - 1;
  if (!call.require(last, call.type(any_list(call)))) return;
  const Spine spine = spine_of(call, last);
  if (!spine.is_whole()) return;
  std::vector<Type> args(call.args.begin() + 1, call.args.end() - 1);
  for (const TypeId element : spine.elements) args.push_back(call.type(element));
  call.outcome.invokes = {0, std::move(args), true};
}

// The first argument is called with one element of each sequence, at most `limit` times.
void invoke_across(Call& call, const std::vector<Shapes>& sequences, size_t limit) {
  for (const Shapes& elements : sequences) limit = std::min(limit, elements.size());
  for (size_t i = 0; i < limit; ++i) {
    std::vector<Type> args;
    args.reserve(sequences.size());
    for (const Shapes& elements : sequences) args.push_back(call.type(elements[i]));
    if (call.outcome.invokes) {
      call.outcome.invokes->later.push_back(std::move(args));
    } else {
      call.outcome.invokes = {0, std::move(args)};
    }
  }
}

std::vector<Shapes> lists_from(const Call& call, size_t first) {
  std::vector<Shapes> lists;
  for (size_t i = first; i < call.args.size(); ++i) lists.push_back(spine_of(call, i).elements);
  return lists;
}

void each_in_lists(Call& call) { invoke_across(call, lists_from(call, 1), kMaxInvocations); }
void first_in_lists(Call& call) { invoke_across(call, lists_from(call, 1), 1); }

// Or in strings.
void each_in_vectors(Call& call) {
  std::vector<Shapes> vectors;
  for (size_t i = 1; i < call.args.size(); ++i) {
    Shapes& elements = vectors.emplace_back(std::min<size_t>(call.size_of(i).low, kMaxInvocations),
                                            TypeId::of(Char));
    for (size_t j = 0; call.args[i].within(Vector) && j < elements.size(); ++j) {
      elements[j] = call.table.vector_element(call.shape(i), j);
    }
  }
  invoke_across(call, vectors, kMaxInvocations);
}

void fold(Call& call) {
  std::vector<Shapes> sequences = lists_from(call, 2);
  sequences.emplace_back(kMaxInvocations, kAnyType).front() = call.shape(1);
  invoke_across(call, sequences, kMaxInvocations);
}

void fold_right(Call& call) {
  std::vector<Shapes> sequences = lists_from(call, 2);
  if (sequences.size() == 1 && spine_of(call, 2).is_whole()) {
    std::ranges::reverse(sequences[0]);
  } else {
    for (size_t i = 0; i < sequences.size(); ++i) {
      if (!sequences[i].empty()) sequences[i] = {call.table.list_element(call.shape(i + 2))};
    }
  }
  sequences.emplace_back(kMaxInvocations, kAnyType).front() = call.shape(1);
  invoke_across(call, sequences, kMaxInvocations);
}

}  // namespace

Special special_named(std::string_view name) {
  static const std::map<std::string_view, Special> specials{
      {"append", append},
      {"apply", apply},
      {"car", car},
      {"cdr", cdr},
      {"cons", cons},
      {"each-in-lists", each_in_lists},
      {"each-in-vectors", each_in_vectors},
      {"first-in-lists", first_in_lists},
      {"fold", fold},
      {"fold-right", fold_right},
      {"has-element", has_element},
      {"length", length},
      {"list", list},
      {"list->vector", list_to_vector},
      {"list-ref", list_ref},
      {"list-tail", list_tail},
      {"make-list", make_list},
      {"make-vector", make_vector},
      {"member", member},
      {"negative", negative},
      {"pair-at", pair_at},
      {"positive", positive},
      {"reverse", reverse},
      {"same", same},
      {"size", size},
      {"take", take},
      {"values", values},
      {"vector", vector},
      {"vector->list", vector_to_list},
      {"vector-ref", vector_ref},
      {"zero", zero},
  };
  return specials.at(name);
}

}  // namespace jird::ir
