#include "runtime/heap/collector.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <unordered_map>
#include <utility>

#include "runtime/text/string.h"

namespace jird {
namespace {

class Collector : public testing::Test {
 protected:
  // Under stress what is freed is poisoned, so a pointer that was missed cannot pass for right.
  // Without credit, stress adds no major collections of its own.
  Collector() {
    state.stress_interval = 1000;
    state.stress.credit = INT32_MIN;
  }

  void minor() { collect(state, top, roots, inline_words, false); }
  void verified_minor() {
    state.stress = {};
    minor();
  }
  void major() { collect(state, top, roots, inline_words, true); }

  Value make_vector(size_t length, Value fill) {
    const Value vector = allocate_vector(vm, length);
    std::fill_n(jird_vector_items(vector), length, fill);
    return vector;
  }
  Value box(int64_t n) { return make_pair(vm, jird_fixnum(n), JIRD_NULL); }
  static int64_t unbox(Value pair) { return jird_fixnum_value(JIRD_CAR(pair)); }

  static std::span<Value> slots_of(Value v) {
    if (jird_is_pair(v)) return {&JIRD_CAR(v), 2};
    if (jird_is_vector(v)) return {jird_vector_items(v), jird_vector_size(v)};
    if (jird_is_procedure(v)) return {&JIRD_CAPTURED(v, 0), 1};
    if (jird_is_kind(v, JIRD_CELL) || jird_is_kind(v, JIRD_STRING)) return {jird_fields(v), 1};
    return {};
  }

  // The graph below the roots, with each object known by the order in which it is met.
  std::vector<uint64_t> describe() {
    std::vector<uint64_t> words;
    std::unordered_map<Value, uint64_t> numbers;
    for (std::vector<Value> pending = roots; !pending.empty();) {
      const Value v = pending.back();
      pending.pop_back();
      if (!jird_is_pointer(v)) {
        words.push_back(v);
        continue;
      }
      const auto [place, is_new] = numbers.try_emplace(v, numbers.size());
      words.push_back(place->second << 3 | (v & 7));
      if (!is_new) continue;
      if (!jird_is_pair(v)) words.push_back(JIRD_WORDS(v, v & 7)[0]);
      if (jird_is_procedure(v)) words.push_back(JIRD_WORDS(v, JIRD_TAG_PROCEDURE)[1]);
      if (jird_is_object(v) && jird_kind_of(v) >= JIRD_BYTEVECTOR)
        words.insert(words.end(), jird_bytes(v), jird_bytes(v) + jird_length_of(v));
      std::ranges::copy(slots_of(v), std::back_inserter(pending));
    }
    return words;
  }

  Value any_value() {
    Value v = roots[random() % roots.size()];
    while (random() % 2 == 0 && !jird_is_object(v) && !slots_of(v).empty())
      v = slots_of(v)[random() % slots_of(v).size()];
    return v;
  }

  // Raw words are copies of pointers, which the collector must leave as they are.
  Value new_value() {
    switch (random() % 10) {
      case 0:
        return make_vector(random() % 60 == 0 ? OldSpace::kLargeWords : random() % 12, any_value());
      case 1:
        return make_object(vm, JIRD_CELL, {any_value()});
      case 2:
        return make_string(vm, std::string(random() % 20, 'a') + (random() % 2 == 0 ? "λ" : ""));
      case 3: {
        const Value bytes = allocate_bytes(vm, JIRD_BYTEVECTOR, 4 * sizeof(Value));
        std::fill_n(jird_fields(bytes), 4, any_value());
        shrink_bytes(vm, bytes, random() % (4 * sizeof(Value)));
        return bytes;
      }
      case 4: {
        Value* words = allocate(vm, 3);
        std::ranges::copy(std::array{JIRD_HEADER(JIRD_PROCEDURE, 2), any_value(), any_value()},
                          words);
        return tagged(words, JIRD_TAG_PROCEDURE);
      }
      case 5:
        return any_value() & ~Value{7};  // a fixnum
      default:
        return make_pair(vm, any_value(), any_value());
    }
  }

  Machine machine;
  Vm* vm = machine.vm();
  State& state = state_of(vm);
  std::vector<Value> roots;
  Value* top = state.stack.base();
  size_t inline_words = 0;
  std::mt19937 random{1};
};

TEST_F(Collector, KeepsRandomGraphsAsTheyAre) {
  roots.assign(40, JIRD_NULL);
  for (int round = 0; round < 120; ++round) {
    for (int step = 0; step < 100; ++step) {
      const Value fresh = new_value();
      const Value holder = any_value();
      if (random() % 2 == 0 || jird_is_kind(holder, JIRD_STRING) || slots_of(holder).empty()) {
        roots[random() % roots.size()] = fresh;
      } else {
        jird_store(vm, &slots_of(holder)[random() % slots_of(holder).size()], fresh);
      }
    }
    const std::vector<uint64_t> before = describe();
    random() % 5 == 0 ? major() : minor();
    ASSERT_TRUE(describe() == before) << "round " << round;
  }
}

TEST_F(Collector, MinorCollectionsMoveOnlyTheYoung) {
  roots = {box(1)};
  EXPECT_TRUE(jird_is_young(vm, roots[0]));
  minor();
  const Value promoted = roots[0];
  EXPECT_FALSE(jird_is_young(vm, promoted));
  minor();
  EXPECT_EQ(roots[0], promoted);
}

TEST_F(Collector, BarrierFollowsASlotThatIsStoredAgain) {
  roots = {box(0)};
  minor();
  for (int64_t n = 1; n <= 3; ++n) {
    // A fixnum that looks like a young address must not pass for a slot that is remembered.
    jird_store(vm, &JIRD_CDR(roots[0]), box(0) & ~Value{7});
    jird_store(vm, &JIRD_CDR(roots[0]), box(-n));
    jird_store(vm, &JIRD_CDR(roots[0]), box(n));
    minor();
    EXPECT_EQ(unbox(JIRD_CDR(roots[0])), n);
  }
}

TEST_F(Collector, BarrierNeedsBoundedSpaceBetweenCollections) {
  roots = {box(0)};
  minor();
  const Value young = box(7);
  for (int i = 0; i < 1'000'000; ++i) jird_store(vm, &JIRD_CDR(roots[0]), i % 2 == 0 ? 0 : young);
  EXPECT_LT(state.heap.remembered.size(), 100'000U);
  minor();
  EXPECT_EQ(unbox(JIRD_CDR(roots[0])), 7);
}

TEST_F(Collector, RemembersARangeThatWasWrittenDirectly) {
  roots = {make_vector(100, JIRD_FALSE)};
  minor();
  Value* items = jird_vector_items(roots[0]);
  for (int i = 50; i < 100; ++i) items[i] = box(i);
  remember_range(vm, items, 100);
  minor();
  for (int i = 50; i < 100; ++i) ASSERT_EQ(unbox(items[i]), i);
}

TEST_F(Collector, LargeObjectsStayPutAndKeepTheirContents) {
  const Value large = make_vector(OldSpace::kLargeWords, box(5));
  roots = {large};
  minor();
  major();
  major();
  EXPECT_EQ(roots[0], large);
  EXPECT_EQ(unbox(jird_vector_items(large)[OldSpace::kLargeWords - 1]), 5);
}

TEST_F(Collector, MajorCollectionsFreeWhatIsDead) {
  roots = {make_vector(1'000'000, JIRD_FALSE), JIRD_NULL};
  for (int i = 0; i < 500'000; ++i) roots[1] = make_pair(vm, 0, roots[1]);
  major();
  EXPECT_GE(state.heap.live_bytes, 2'000'000 * sizeof(Value));
  roots.clear();
  major();
  EXPECT_LT(state.heap.live_bytes, 100'000 * sizeof(Value));
}

TEST_F(Collector, NeedsNoStackForDeepData) {
  roots = {JIRD_NULL};
  for (int i = 0; i < 1'000'000; ++i) roots[0] = make_pair(vm, roots[0], JIRD_NULL);
  minor();
  major();
  int depth = 0;
  for (Value v = roots[0]; v != JIRD_NULL; v = JIRD_CAR(v)) ++depth;
  EXPECT_EQ(depth, 1'000'000);
}

TEST_F(Collector, KeepsLiveSymbolsUniqueAndDropsDeadOnes) {
  roots = {intern(vm, "kept")};
  for (int i = 0; i < 50'000; ++i) intern(vm, "dropped-" + std::to_string(i));
  minor();
  EXPECT_EQ(intern(vm, "kept"), roots[0]);
  major();
  EXPECT_LT(state.heap.live_bytes, 50'000 * 2 * sizeof(Value));
  major();
  EXPECT_EQ(intern(vm, "kept"), roots[0]);
  EXPECT_EQ(string_to_utf8(symbol_name(intern(vm, "dropped-7"))), "dropped-7");
}

TEST_F(Collector, ReadsTheLiveSlotsOfADeepStackAndNoOthers) {
  static constexpr FixedFrame kFrame{.size = 3, .live = 0b10};
  std::vector<Value> raw;
  // Later rounds find a watermark above the frames of earlier ones.
  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < 2000; ++i) {
      *top++ = raw.emplace_back(box(0));
      *top++ = box(static_cast<int64_t>(raw.size()));
      *top++ = kFrame.word();
    }
    round == 2 ? major() : minor();
  }
  for (size_t i = 0; i < raw.size(); ++i) {
    ASSERT_EQ(state.stack.base()[3 * i], raw[i]);
    ASSERT_EQ(unbox(state.stack.base()[3 * i + 1]), static_cast<int64_t>(i + 1));
  }
}

TEST_F(Collector, StressVerifiesAndMakesMajorCollections) {
  roots = {box(1)};
  state.stress = {};
  for (int i = 0; i < 30; ++i) minor();
  EXPECT_EQ(state.stress.checks, 30U);
  EXPECT_EQ(state.host_roots.major_collections, 10U);
  EXPECT_EQ(unbox(roots[0]), 1);
}

TEST_F(Collector, StressPoisonsAllThatIsFreed) {
  // ASan is told that nothing reads it.
  const auto read_freed = [](const Value& word) {
    allow_access(&word, sizeof word);
    return word;
  };
  const Value young = box(1);
  roots = {box(2), make_vector(OldSpace::kLargeWords, JIRD_FALSE), JIRD_NULL};
  // These make the chunk dense, so that it is marked and not copied.
  for (int i = 0; i < 15'000; ++i) roots[2] = make_pair(vm, 0, roots[2]);
  major();
  box(3);
  EXPECT_EQ(read_freed(JIRD_CAR(young)), kPoison);
  const std::vector<Value> old = std::exchange(roots, {roots[2]});
  major();
  EXPECT_EQ(roots[0], old[2]);
  EXPECT_EQ(read_freed(JIRD_CDR(old[0])), kPoison);
  EXPECT_EQ(read_freed(jird_vector_items(old[1])[7]), kPoison);
}

TEST_F(Collector, VerifierCatchesAMissingBarrier) {
  roots = {box(0), make_vector(OldSpace::kLargeWords, JIRD_FALSE)};
  minor();
  for (Value* slot : {&JIRD_CDR(roots[0]), jird_vector_items(roots[1]) + 9}) {
    EXPECT_DEATH((*slot = box(1), verified_minor()), "an old object .* lacked the barrier");
  }
  Value global = JIRD_FALSE;
  state.host_roots.ranges.emplace_back(&global, 1);
  EXPECT_DEATH((global = box(1), verified_minor()), "a root .* lacked the barrier");
  jird_store(vm, &JIRD_CDR(roots[0]), box(1));
  jird_store(vm, &global, box(2));
  verified_minor();
  EXPECT_EQ(unbox(JIRD_CDR(roots[0])) + unbox(global), 3);
}

TEST_F(Collector, VerifierCatchesStalePointersAndBadHeaders) {
  const Value stale = box(1);
  minor();
  EXPECT_DEATH((roots = {make_pair(vm, stale, stale)}, minor()), "a young object .* freed nursery");
  EXPECT_DEATH((roots = {box(1) + 1}, minor()), "a root .* the wrong header");
  EXPECT_DEATH((roots = {make_vector(1, JIRD_HEADER(0, 0))}, minor()), "no value");
  static constexpr FixedFrame kFrame{.size = 2, .live = 1};
  *top++ = stale;
  *top++ = kFrame.word();
  EXPECT_DEATH(minor(), "a frame .* freed nursery");
  top[-1] = JIRD_FALSE;
  EXPECT_DEATH(minor(), "a frame has no valid descriptor");
}

}  // namespace
}  // namespace jird
