#include "backend/c/grouping.h"

#include <algorithm>
#include <numeric>

namespace jird::c {
namespace {

using vm::Segment;
using vm::SegmentId;

// In instructions and blocks.
constexpr size_t kSmallSegment = 20;
constexpr size_t kCopiedPerFunction = 32;
// A procedure gets no copies if they would make it this many times as large, and this much more.
constexpr size_t kMostGrowthFactor = 4;
constexpr size_t kFreeGrowth = 2000;
// How many segments one poll may come to stand for, which keeps them within the limits' slack.
constexpr size_t kLongestUnpolledRun = 8;

size_t size_of(const Segment& segment) {
  size_t size = 0;
  for (const vm::Block& block : segment.blocks) size += 1 + block.instruction_count();
  return size;
}

class Grouping {
 public:
  Grouping(vm::Code& code, const vm::Procedure& procedure, bool makes_copies)
      : code_(code), procedure_(procedure), makes_copies_(makes_copies) {
    for (SegmentId id = procedure.first; id != procedure.end; ++id.index) {
      sizes_.push_back(size_of(code.segments[id]));
    }
  }

  void hoist_polls() {
    std::vector<size_t> run_lengths(sizes_.size());
    std::vector<bool> was_hoisted(sizes_.size());
    for (SegmentId id = procedure_.end; id.index-- != procedure_.body.index;) {
      Segment& segment = code_.segments[id];
      size_t& run_length = run_lengths[position(id)];
      for_each_target(id, [&](SegmentId target) {
        if (!was_hoisted[position(target)]) return;
        segment.allocates_inline |= code_.segments[target].allocates_inline;
        segment.polls_heap |= segment.allocates_inline || !segment.polls_stack;
        run_length = std::max(run_length, run_lengths[position(target)] + 1);
      });
      const bool is_join =
          segment.entry == Segment::Entry::Direct && id != procedure_.body && !segment.starts_loop;
      if (is_join && segment.polls_heap && is_copied(id) && run_length < kLongestUnpolledRun) {
        segment.polls_heap = false;
        was_hoisted[position(id)] = true;
      }
    }
  }

  void find_groups(ir::Table<SegmentId, Group>& groups) {
    const size_t own_size = std::reduce(sizes_.begin(), sizes_.end());
    if (gather_all(groups) <= kMostGrowthFactor * own_size + kFreeGrowth) return;
    for (SegmentId id = procedure_.first; id != procedure_.end; ++id.index) groups[id].clear();
    makes_copies_ = false;
    gather_all(groups);
  }

 private:
  // Returns the size of all their members.
  size_t gather_all(ir::Table<SegmentId, Group>& groups) const {
    size_t size = 0;
    std::vector<SegmentId> pending{procedure_.first, procedure_.body};
    while (!pending.empty()) {
      const SegmentId root = pending.back();
      pending.pop_back();
      if (!groups[root].empty()) continue;
      const Group& group = groups[root] = gather(root);
      for (const SegmentId member : group) {
        const Segment& segment = code_.segments[member];
        size += sizes_[position(member)];
        if (segment.polls_heap || segment.polls_stack) pending.push_back(member);
        for (const vm::Block& block : segment.blocks) {
          if (block.ending.returns_to) pending.push_back(block.ending.returns_to);
        }
        for_each_target(member, [&](SegmentId target) {
          if (std::ranges::count(group, target) == 0) pending.push_back(target);
        });
      }
    }
    return size;
  }

  [[nodiscard]] size_t position(SegmentId id) const { return id.index - procedure_.first.index; }

  [[nodiscard]] bool is_copied(SegmentId id) const {
    return makes_copies_ && !code_.segments[id].runs_once && sizes_[position(id)] <= kSmallSegment;
  }

  // Each segment of the same procedure that this one jumps to without pushing a frame.
  template <typename Visit>
  void for_each_target(SegmentId id, Visit visit) const {
    const Segment& segment = code_.segments[id];
    for (const vm::Block& block : segment.blocks) {
      const SegmentId target = block.ending.segment;
      if (target && !block.ending.returns_to && code_.segments[target].function == segment.function)
        visit(target);
    }
  }

  [[nodiscard]] Group gather(SegmentId root) const {
    Group group{root};
    if (code_.segments[root].runs_once) return group;
    size_t copied = 0;
    for (size_t next = 0; next < group.size(); ++next) {
      for_each_target(group[next], [&](SegmentId target) {
        const size_t size = sizes_[position(target)];
        if (!is_copied(target) || copied + size > kCopiedPerFunction ||
            std::ranges::count(group, target) != 0) {
          return;
        }
        copied += size;
        group.push_back(target);
      });
    }
    return group;
  }

  vm::Code& code_;
  const vm::Procedure& procedure_;
  bool makes_copies_;
  std::vector<size_t> sizes_;
};

}  // namespace

ir::Table<SegmentId, Group> group_segments(const ir::Program& program, vm::Code& code,
                                           bool makes_copies) {
  ir::Table<SegmentId, Group> groups(code.segments.size());
  for (const ir::FunctionId function : program.live) {
    Grouping grouping(code, code.procedures[function], makes_copies);
    grouping.hoist_polls();
    grouping.find_groups(groups);
  }
  return groups;
}

}  // namespace jird::c
