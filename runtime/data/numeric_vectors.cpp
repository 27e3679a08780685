// The primitives that build and copy numeric vectors, bytevectors among them.
#include <algorithm>
#include <cstring>
#include <string>

#include "runtime/data/elements.h"
#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

constexpr Value kBytes = 0;

bool check_vector(Vm* vm, const ElementType& type, Value v) {
  if (jird_is_kind(v, type.kind)) return true;
  fail_expected(vm, type.vector_description(), v);
  return false;
}

[[gnu::cold]] Value fail_number(Vm* vm, const ElementType& type, Value v) {
  return fail_expected(
      vm,
      type.is_float() ? "an inexact real number" : "an exact integer " + std::string(type.range),
      v);
}

std::optional<IndexRange> check_part(Vm* vm, const ElementType& type, Value v, Value start,
                                     Value end) {
  if (!check_vector(vm, type, v)) return std::nullopt;
  return check_range(vm, start, end, type.count(v));
}

uint8_t* address_of(const ElementType& type, Value vector, size_t index) {
  return jird_bytes(vector) + index * type.size();
}

// Stores one element, and then doubles what is filled.
void fill(const ElementType& type, Value vector, IndexRange range, Value element) {
  if (range.size() == 0) return;
  type.store(vector, range.start, element);
  uint8_t* first = address_of(type, vector, range.start);
  const size_t size = range.size() * type.size();
  if (type.size() == 1) {
    std::memset(first, *first, size);
    return;
  }
  constexpr size_t kCachedBytes = 16 << 10;
  for (size_t filled = type.size(); filled < size;) {
    const size_t piece = std::min({filled, size - filled, kCachedBytes});
    std::memcpy(first + filled, first, piece);
    filled += piece;
  }
}

}  // namespace

Value jird_fail_element(Vm* vm, Value name, Value v, Value index) {
  const ElementType& type = element_type(name);
  if (check_vector(vm, type, v)) fail_index(vm, index, static_cast<int64_t>(type.count(v)));
  return JIRD_FAILED;
}

Value jird_element(Vm* vm, Value name, Value vector, Value index) {
  return element_type(name).load(vm, vector, to_size(index));
}

Value jird_set_element(Vm* vm, Value name, Value vector, Value index, Value element) {
  const ElementType& type = element_type(name);
  if (!type.admits(element)) return fail_number(vm, type, element);
  type.store(vector, to_size(index), element);
  return JIRD_VOID;
}

Value jird_filled_numvector(Vm* vm, Value name, Value length, Value element) {
  const ElementType& type = element_type(name);
  if (!type.admits(element)) return fail_number(vm, type, element);
  if (!check_room(vm, to_size(length), type.size())) return JIRD_FAILED;
  const Value vector = allocate_bytes(vm, type.kind, to_size(length) * type.size());
  fill(type, vector, {0, to_size(length)}, element);
  return vector;
}

Value jird_numvector_fill(Vm* vm, Value name, Value vector, Value element, Value start, Value end) {
  const ElementType& type = element_type(name);
  const auto range = check_part(vm, type, vector, start, end);
  if (!range) return JIRD_FAILED;
  if (!type.admits(element)) return fail_number(vm, type, element);
  fill(type, vector, *range, element);
  return JIRD_VOID;
}

Value jird_list_to_numvector(Vm* vm, Value name, Value list) {
  const ElementType& type = element_type(name);
  ListWalk walk(list);
  if (walk.find([&](Value item) { return !type.admits(item); })) {
    return fail_number(vm, type, walk.item());
  }
  if (walk.rest() != JIRD_NULL) return fail_improper_list(vm, list);
  const Value vector = allocate_bytes(vm, type.kind, walk.count() * type.size());
  size_t index = 0;
  for_each_item(list, [&](Value item) { type.store(vector, index++, item); });
  return vector;
}

Value jird_numvector_to_list(Vm* vm, Value name, Value vector, Value start, Value end) {
  const ElementType& type = element_type(name);
  const auto range = check_part(vm, type, vector, start, end);
  if (!range || !check_room(vm, range->size(), kPairBytes)) return JIRD_FAILED;
  ListBuilder list(vm);
  for (size_t i = range->start; i < range->end; ++i) list.add(type.load(vm, vector, i));
  return list.finish();
}

Value jird_numvector_copy(Vm* vm, Value name, Value vector, Value start, Value end) {
  const ElementType& type = element_type(name);
  const auto range = check_part(vm, type, vector, start, end);
  if (!range) return JIRD_FAILED;
  const size_t size = range->size() * type.size();
  const Value copy = allocate_bytes(vm, type.kind, size);
  std::memcpy(jird_bytes(copy), address_of(type, vector, range->start), size);
  return copy;
}

Value jird_numvector_copy_into(Vm* vm, Value name, Value to, Value at, Value from, Value start,
                               Value end) {
  const ElementType& type = element_type(name);
  const auto range = check_part(vm, type, from, start, end);
  if (!range || !check_vector(vm, type, to) ||
      !check_target(vm, at, range->size(), type.count(to))) {
    return JIRD_FAILED;
  }
  std::memmove(address_of(type, to, to_size(at)), address_of(type, from, range->start),
               range->size() * type.size());
  return JIRD_VOID;
}

Value jird_join_numvectors(Vm* vm, Value name, Value vectors) {
  const ElementType& type = element_type(name);
  ListWalk walk(vectors);
  size_t size = 0;
  for (; walk.has_item(); walk.advance()) {
    if (!check_vector(vm, type, walk.item())) return JIRD_FAILED;
    size += jird_length_of(walk.item());
  }
  if (walk.rest() != JIRD_NULL) return fail_improper_list(vm, vectors);
  if (!check_room(vm, size, 1)) return JIRD_FAILED;
  const Value joined = allocate_bytes(vm, type.kind, size);
  uint8_t* next = jird_bytes(joined);
  for_each_item(vectors,
                [&](Value part) { next = std::ranges::copy(bytevector_bytes(part), next).out; });
  return joined;
}

// The optimizer knows the types of these.
[[gnu::flatten]] Value jird_filled_bytevector(Vm* vm, Value length, Value fill) {
  return jird_filled_numvector(vm, kBytes, length, fill);
}

[[gnu::flatten]] Value jird_list_to_bytevector(Vm* vm, Value list) {
  return jird_list_to_numvector(vm, kBytes, list);
}

[[gnu::flatten]] Value jird_bytevector_copy(Vm* vm, Value bytevector, Value start, Value end) {
  return jird_numvector_copy(vm, kBytes, bytevector, start, end);
}

[[gnu::flatten]] Value jird_bytevector_copy_into(Vm* vm, Value to, Value at, Value from,
                                                 Value start, Value end) {
  return jird_numvector_copy_into(vm, kBytes, to, at, from, start, end);
}

Value jird_join_bytevectors(Vm* vm, Value bytevectors) {
  return jird_join_numvectors(vm, kBytes, bytevectors);
}
