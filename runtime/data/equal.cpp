// After Adams and Dybvig, "Efficient Nondestructive Equality Checking for Trees and Graphs" (ICFP
// 2008). Long stretches of a plain walk alternate with short ones that record, by union-find, which
// objects are assumed equal. A short stretch ends only after several new unions, and each object
// allows one union, so the whole walk is linear in the number of objects but for the finds.
#include "runtime/data/equal.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "runtime/classes/record_type.h"
#include "runtime/data/elements.h"
#include "runtime/data/range.h"
#include "runtime/numbers/number.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr size_t kPlainSteps = 2048;
constexpr size_t kUnionsPerStretch = 32;
// Comparing this much of a string or bytevector counts as one step.
constexpr size_t kLengthPerStep = 32;

// Disjoint sets of objects, as a hash table from each object that is not a root to its parent.
class ObjectSets {
 public:
  // Returns whether the two were in different sets.
  bool unite(Value a, Value b) {
    if (2 * count_ >= links_.size()) grow();
    const Value root_a = root_of(a);
    const Value root_b = root_of(b);
    if (root_a == root_b) return false;
    link_of(root_a) = {root_a, root_b};
    ++count_;
    return true;
  }

 private:
  struct Link {
    Value object;  // 0 in an empty slot
    Value parent;
  };

  Link& link_of(Value object) {
    const size_t mask = links_.size() - 1;
    size_t slot = (object * 0x9E3779B97F4A7C15) >> 32 & mask;
    while (links_[slot].object != 0 && links_[slot].object != object) slot = (slot + 1) & mask;
    return links_[slot];
  }

  // Points each object on the way at its grandparent.
  Value root_of(Value object) {
    for (Link* previous = nullptr;;) {
      Link& link = link_of(object);
      if (link.object == 0) return object;
      if (previous != nullptr) previous->parent = link.parent;
      previous = &link;
      object = link.parent;
    }
  }

  void grow() {
    const size_t slots = std::max(8 * kUnionsPerStretch, 2 * links_.size());
    for (const Link& link : std::exchange(links_, std::vector<Link>(slots))) {
      if (link.object != 0) link_of(link.object) = link;
    }
  }

  std::vector<Link> links_;
  size_t count_ = 0;
};

// Fields of two objects that are still to be compared. Nothing moves during a primitive.
struct Fields {
  const Value* a;
  const Value* b;
  size_t count;
};

// A stack that needs no allocation while it is shallow.
class Agenda {
 public:
  Agenda() : bottom_(first_.data()), top_(bottom_), limit_(bottom_ + first_.size()) {}
  Agenda(const Agenda&) = delete;
  Agenda& operator=(const Agenda&) = delete;

  void push(const Fields& fields) {
    if (top_ == limit_) [[unlikely]]
      grow();
    *top_++ = fields;
  }

  // Takes the next two values that are not the same, if there are any.
  [[gnu::always_inline]] bool take(Value& a, Value& b) {
    while (top_ != bottom_) {
      Fields& fields = top_[-1];
      size_t taken = 0;
      do {
        a = fields.a[taken];
        b = fields.b[taken];
      } while (++taken < fields.count && a == b);
      if (taken == fields.count) {
        --top_;
      } else {
        fields = {fields.a + taken, fields.b + taken, fields.count - taken};
      }
      if (a != b) return true;
    }
    return false;
  }

 private:
  [[gnu::noinline]] void grow() {
    const size_t depth = top_ - bottom_;
    std::vector<Fields> larger(2 * depth);
    std::copy(bottom_, top_, larger.begin());
    spilled_ = std::move(larger);
    bottom_ = spilled_.data();
    top_ = bottom_ + depth;
    limit_ = bottom_ + spilled_.size();
  }

  std::array<Fields, 64> first_;
  std::vector<Fields> spilled_;
  Fields* bottom_;
  Fields* top_;
  Fields* limit_;
};

// Whether two different values, of which `a` is no pair, vector or record, might still be equal.
bool are_like_leaves(Value a, Value b) {
  return jird_is_object(a) && jird_is_object(b) && !jird_is_symbolic(a) &&
         jird_kind_of(a) == jird_kind_of(b) && jird_length_of(a) == jird_length_of(b);
}

bool like_leaves_equal(Value a, Value b) {
  if (jird_kind_of(a) == JIRD_STRING) return strings_equal(a, b);
  if (element_type_of(a) == nullptr) return numbers_eqv(a, b);
  return std::memcmp(jird_bytes(a), jird_bytes(b), jird_length_of(a)) == 0;
}

class Comparison {
 public:
  [[gnu::always_inline]] bool run(Value a, Value b) {
    do {
      if (!descend(a, b)) return false;
    } while (agenda_.take(a, b));
    return true;
  }

 private:
  // Follows one path down from two different values, and leaves the branches on the agenda.
  [[gnu::always_inline]] bool descend(Value a, Value b) {
    while (jird_is_pair(a)) {
      if (!jird_is_pair(b)) return false;
      if (!must_compare(a, b, 1)) return true;
      if (JIRD_CAR(a) == JIRD_CAR(b)) {
        a = JIRD_CDR(a);
        b = JIRD_CDR(b);
        if (a == b) return true;
      } else {
        if (JIRD_CDR(a) != JIRD_CDR(b)) agenda_.push({&JIRD_CDR(a), &JIRD_CDR(b), 1});
        a = JIRD_CAR(a);
        b = JIRD_CAR(b);
      }
    }
    if (jird_is_vector(a)) {
      const size_t size = jird_vector_size(a);
      if (!jird_is_vector(b) || jird_vector_size(b) != size) return false;
      if (size != 0 && must_compare(a, b, size)) {
        agenda_.push({jird_vector_items(a), jird_vector_items(b), size});
      }
      return true;
    }
    if (jird_is_self_tagged(a)) return numbers_eqv(a, b);
    if (jird_is_record(a)) return jird_is_record(b) && enter_instances(a, b);
    if (!are_like_leaves(a, b)) return false;
    if (jird_kind_of(a) == JIRD_BOX) {
      if (must_compare(a, b, 1)) agenda_.push({jird_fields(a), jird_fields(b), 1});
      return true;
    }
    return !must_compare(a, b, jird_length_of(a) / kLengthPerStep) || like_leaves_equal(a, b);
  }

  bool enter_instances(Value a, Value b) {
    const Value type = type_of_record(a);
    if (type != type_of_record(b) || compared_slots(type) == JIRD_FALSE) return false;
    if (!must_compare(a, b, 1 + slots_of(a).size())) return true;
    for (Value rest = compared_slots(type); rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
      const size_t position = to_size(JIRD_CDR(JIRD_CAR(rest)));
      agenda_.push({&slots_of(a)[position], &slots_of(b)[position], 1});
    }
    return true;
  }

  // False if the two are assumed equal already. `steps` is the work of comparing them.
  [[gnu::always_inline]] bool must_compare(Value a, Value b, size_t steps) {
    if (steps > plain_steps_) [[unlikely]]
      return assume_equal(a, b);
    plain_steps_ -= steps;
    return true;
  }

  [[gnu::noinline]] bool assume_equal(Value a, Value b) {
    const bool is_new = assumed_.unite(a, b);
    // While the walk keeps meeting old ground, recording pays, so the stretch starts again.
    new_unions_ = is_new ? new_unions_ + 1 : 0;
    if (new_unions_ == kUnionsPerStretch) {
      new_unions_ = 0;
      plain_steps_ = kPlainSteps;
    }
    return is_new;
  }

  Agenda agenda_;
  ObjectSets assumed_;
  size_t plain_steps_ = kPlainSteps;
  size_t new_unions_ = 0;
};

[[gnu::noinline]] bool structures_equal(Value a, Value b) {
  Comparison comparison;
  return comparison.run(a, b);
}

}  // namespace

bool values_equal(Value a, Value b) {
  if (jird_is_kind(a, JIRD_STRING)) return jird_is_kind(b, JIRD_STRING) && strings_equal(a, b);
  // Most comparisons are settled by the start of a list, before there is anything to set up.
  constexpr int kQuickPairs = 8;
  for (int i = 0; i < kQuickPairs && a != b && jird_is_pair(a) && jird_is_pair(b); ++i) {
    const Value item = JIRD_CAR(a);
    if (item != JIRD_CAR(b)) {
      if (jird_is_equal_only_to_itself(item)) return false;
      break;
    }
    a = JIRD_CDR(a);
    b = JIRD_CDR(b);
  }
  if (a == b) return true;
  if (jird_is_pair(a)) return jird_is_pair(b) && structures_equal(a, b);
  if (jird_is_vector(a) || jird_is_record(a) || jird_is_kind(a, JIRD_BOX)) {
    return structures_equal(a, b);
  }
  if (jird_is_self_tagged(a)) return numbers_eqv(a, b);
  return are_like_leaves(a, b) && like_leaves_equal(a, b);
}

}  // namespace jird

jird_value jird_equal_p(jird_vm* vm, jird_value a, jird_value b) {
  return jird_boolean(jird::values_equal(a, b));
}
