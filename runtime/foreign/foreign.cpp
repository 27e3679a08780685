#include "runtime/foreign/foreign.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "runtime/numbers/integer.h"
#include "runtime/state.h"

#if __has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#endif

#define JIRD_ROWS "runtime/prims/foreign.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

// The objects that have something to release. The heap does not know how much memory they hold, so
// this asks for collections of its own.
class OwningObjects final : public WeakHolder {
 public:
  void add(Vm* vm, Value object, size_t held_bytes) {
    young_.add({object, std::max(held_bytes, kLeastBytes)});
    if (young_.bytes < kBytesBetweenCollections) return;
    if (old_.bytes > old_limit_) state_of(vm).heap.major_threshold = 0;
    request_collection(vm);
  }

  void sweep(Vm* vm, Survivor survivor, bool is_major) override {
    if (is_major) keep_survivors(vm, survivor, std::exchange(old_, {}));
    keep_survivors(vm, survivor, std::exchange(young_, {}));
    if (is_major) old_limit_ = 2 * old_.bytes + kBytesBetweenCollections;
  }

 private:
  static constexpr size_t kLeastBytes = 256;
  static constexpr size_t kBytesBetweenCollections = size_t{8} << 20;

  struct Entry {
    Value object;
    size_t bytes;
  };
  struct Generation {
    std::vector<Entry> entries;
    size_t bytes = 0;

    void add(Entry entry) {
      entries.push_back(entry);
      bytes += entry.bytes;
    }
  };

  // A dead object is still whole.
  void keep_survivors(Vm* vm, Survivor survivor, const Generation& generation) {
    for (const auto [object, bytes] : generation.entries) {
      const Value moved = survivor(vm, object);
      if (moved == JIRD_FALSE) {
        release_foreign(object);
      } else if (jird_pointer_of(moved) != nullptr) {
        old_.add({moved, bytes});
      }
    }
  }

  Generation young_;
  Generation old_;
  size_t old_limit_ = kBytesBetweenCollections;
};

OwningObjects& owning_objects(Vm* vm) {
  State& state = state_of(vm);
  if (!state.foreign_objects) {
    state.foreign_objects = std::make_unique<OwningObjects>();
    state.host_roots.weak_holders.push_back(state.foreign_objects.get());
  }
  return static_cast<OwningObjects&>(*state.foreign_objects);
}

bool is_foreign(Value value) { return jird_is_kind(value, JIRD_FOREIGN); }

Value fail_not_foreign(Vm* vm, Value got) { return fail_expected(vm, "a foreign object", got); }

}  // namespace

Value make_foreign(Vm* vm, void* pointer, const jird_foreign_type& type, size_t held_bytes) {
#if __has_feature(address_sanitizer)
  // The leak checker does not read the Scheme heap, where the only pointer to it may now lie.
  __lsan_ignore_object(pointer);
#endif
  const auto address = reinterpret_cast<Value>(pointer);
  const Value object = make_object(
      vm, JIRD_FOREIGN,
      {address & ~Value{7}, (address & 7) << 3, reinterpret_cast<Value>(&type), JIRD_NULL});
  if (type.release != nullptr) owning_objects(vm).add(vm, object, held_bytes);
  return object;
}

void* foreign_pointer(Vm* vm, Value object, const jird_foreign_type& type) {
  const bool fits = is_foreign(object) && jird_foreign_type_of(object) == &type;
  void* pointer = fits ? jird_pointer_of(object) : nullptr;
  if (pointer == nullptr) fail_foreign(vm, object, type);
  return pointer;
}

void release_foreign(Value object) {
  void* pointer = jird_pointer_of(object);
  Value* fields = jird_fields(object);
  fields[JIRD_FOREIGN_HIGH_BITS] = fields[JIRD_FOREIGN_LOW_BITS] = 0;
  const auto release = jird_foreign_type_of(object)->release;
  if (pointer != nullptr && release != nullptr) release(pointer);
}

std::vector<std::string_view> tags_of(const jird_foreign_type& type) {
  if (type.tag == nullptr) return {};
  std::vector<std::string_view> tags{type.tag};
  for (const auto* tag = type.more_tags; tag != nullptr && *tag != nullptr; ++tag) {
    tags.emplace_back(*tag);
  }
  return tags;
}

Value fail_foreign(Vm* vm, Value got, const jird_foreign_type& type) {
  if (is_foreign(got) && jird_pointer_of(got) == nullptr) {
    return fail(vm, "the object has been released", {got}, ErrorKind::Type);
  }
  if (type.tag == nullptr) return fail_not_foreign(vm, got);
  return fail_expected(vm, std::string("a foreign ") + type.tag, got);
}

}  // namespace jird

using namespace jird;

Value jird_foreign_p(Vm* vm, Value value) { return jird_boolean(is_foreign(value)); }

Value jird_foreign_address(Vm* vm, Value object) {
  if (!is_foreign(object)) return fail_not_foreign(vm, object);
  const auto address = reinterpret_cast<limbs::Limb>(jird_pointer_of(object));
  return integer_from_limbs(vm, false, {&address, 1});
}

Value jird_foreign_tags(Vm* vm, Value object) {
  if (!is_foreign(object)) return fail_not_foreign(vm, object);
  std::vector<Value> tags;
  for (const auto tag : tags_of(*jird_foreign_type_of(object))) tags.push_back(intern(vm, tag));
  return tags.empty() ? JIRD_FALSE : make_list(vm, tags);
}

Value jird_foreign_release(Vm* vm, Value object) {
  if (!is_foreign(object)) return fail_not_foreign(vm, object);
  release_foreign(object);
  return JIRD_VOID;
}

Value jird_foreign_released_p(Vm* vm, Value object) {
  if (!is_foreign(object)) return fail_not_foreign(vm, object);
  return jird_boolean(jird_pointer_of(object) == nullptr);
}
