// Binding and finding methods. Each type caches what was found for it, and binding any method
// empties every cache.
#include <algorithm>

#include "runtime/classes/bodies.h"
#include "runtime/classes/lookup_table.h"
#include "runtime/classes/system_types.h"
#include "runtime/classes/type_parts.h"
#include "runtime/prims.h"

namespace jird {
namespace {

// The list of types with a cache keeps them alive, so it must not grow without end.
constexpr int64_t kMaxCachedTypes = 1 << 14;

// The root is #f, or the list of those types after its length.
void empty_caches(Vm* vm) {
  Value& root = vm->roots[JIRD_ROOT_CACHED_TYPES];
  if (root == JIRD_FALSE) return;
  const Value empty = make_empty_lookup_table(vm);
  for (const Value type : items_of(JIRD_CDR(root))) {
    jird_store(vm, jird_fields(type) + JIRD_TYPE_METHOD_CACHE, empty);
    jird_store(vm, jird_fields(type) + JIRD_TYPE_VIEW_CACHE, empty);
  }
  root = JIRD_FALSE;
}

void note_cached_type(Vm* vm, Value type) {
  Value& root = vm->roots[JIRD_ROOT_CACHED_TYPES];
  if (root != JIRD_FALSE && JIRD_CAR(root) == jird_fixnum(kMaxCachedTypes)) empty_caches(vm);
  const bool is_first = root == JIRD_FALSE;
  root = make_pair(vm, jird_fixnum(1) + (is_first ? 0 : JIRD_CAR(root)),
                   make_pair(vm, type, is_first ? JIRD_NULL : JIRD_CDR(root)));
}

Value* cache_to_fill(Vm* vm, Value type, size_t field) {
  Value* cache = jird_fields(type) + field;
  if (lookup_entries(*cache).size() == 2) note_cached_type(vm, type);
  return cache;
}

void cache_method(Vm* vm, Value type, Value name, Value after, Value method) {
  Value* cache = cache_to_fill(vm, type, JIRD_TYPE_METHOD_CACHE);
  if (after != JIRD_FALSE) {
    if (jird_find_by_type(*cache, after) == JIRD_FALSE) {
      put_in_lookup_table(vm, cache, after, make_empty_lookup_table(vm));
    }
    cache = jird_lookup_entry(*cache, after, jird_fields(after)[JIRD_TYPE_HASH]) + 1;
  }
  put_in_lookup_table(vm, cache, name, method);
}

Value own_method(Value type, Value name) {
  return jird_find_by_name(jird_fields(type)[JIRD_TYPE_METHODS], name);
}

bool metaclass_finds_methods(Vm* vm, Value type) {
  if (!has_flag(type, TypeFlag::HasMetaclass)) return false;
  const Value name = intern(vm, "direct-method-ref");
  return std::ranges::any_of(line_of(type_of_record(class_object(vm, type))),
                             [&](Value owner) { return own_method(owner, name) != JIRD_FALSE; });
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_bind_method(Vm* vm, Value type, Value name, Value procedure, Value rebinds) {
  if (has_flag(type, TypeFlag::Sealed)) {
    return fail(vm, "cannot bind a method on the sealed class", {type_name(type)}, ErrorKind::User);
  }
  if (rebinds == JIRD_FALSE && own_method(type, name) != JIRD_FALSE) {
    return fail(vm, "the class has this method already:", {type_name(type), name}, ErrorKind::User);
  }
  put_in_lookup_table(vm, jird_fields(type) + JIRD_TYPE_METHODS, name, procedure);
  empty_caches(vm);
  return JIRD_VOID;
}

Value jird_own_method(Vm* vm, Value type, Value name) { return own_method(type, name); }

Value jird_find_method(Vm* vm, Value type, Value name, Value after) {
  if (const Value cached = jird_method_in_cache(type, name, after); cached != JIRD_FALSE) {
    return cached;
  }
  bool has_started = after == JIRD_FALSE;
  for (const Value owner : precedence_list(vm, type)) {
    if (!has_started) {
      has_started = owner == after;
    } else if (const Value method = own_method(owner, name); method != JIRD_FALSE) {
      cache_method(vm, type, name, after, method);
      return method;
    } else if (metaclass_finds_methods(vm, owner)) {
      return class_object(vm, owner);
    }
  }
  return JIRD_FALSE;
}

Value jird_known_view_methods(Vm* vm, Value type, Value view_type) {
  return jird_find_by_type(jird_fields(type)[JIRD_TYPE_VIEW_CACHE], view_type);
}

Value jird_cache_view_methods(Vm* vm, Value type, Value view_type, Value methods) {
  put_in_lookup_table(vm, cache_to_fill(vm, type, JIRD_TYPE_VIEW_CACHE), view_type, methods);
  return JIRD_VOID;
}

Value jird_type_methods(Vm* vm, Value type) {
  const std::span<const Value> entries = lookup_entries(jird_fields(type)[JIRD_TYPE_METHODS]);
  Value methods = JIRD_NULL;
  for (size_t i = 0; i < entries.size(); i += 2) {
    if (entries[i] == JIRD_FALSE) continue;
    methods = make_pair(vm, make_pair(vm, entries[i], entries[i + 1]), methods);
  }
  return methods;
}

Value jird_seal_type(Vm* vm, Value type) {
  set_flag(type, TypeFlag::Sealed);
  return JIRD_VOID;
}
