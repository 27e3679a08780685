// Code for the virtual machine: where values are kept, and how control passes between segments.
//
// A segment is code with one way in: a procedure's entry, a return point, or a block that several
// segments share. It takes values from registers and frame slots, computes in locals that are named
// by IR values, and writes to the frame only as it leaves. So a poll at its top can be resumed by
// entering it again.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "middle/ir.h"

namespace jird::vm {

using ir::ValueId;
using SegmentId = ir::Id<struct Segment>;

// Bytecode keeps a register in memory, so it may as well have many.
enum class Target : uint8_t { Native, Bytecode };

struct Location {
  enum class Kind : uint8_t { Register, FloatRegister, Slot, ExtraArgument };
  Kind kind;
  uint32_t index;

  bool operator==(const Location&) const = default;
};

struct Placement {
  ValueId value;
  Location location;
  bool unboxed = false;  // it is there as a raw double
};

// A bit for each slot, as the descriptor of a frame has them.
class SlotMask {
 public:
  [[nodiscard]] uint32_t size() const { return size_; }
  [[nodiscard]] const std::vector<uint64_t>& words() const { return words_; }
  void resize(uint32_t size);
  // Grows to have the slot, whose bit must be clear so far.
  void set(uint32_t slot, bool bit);

 private:
  std::vector<uint64_t> words_;
  uint32_t size_ = 0;
};

// Where a segment finds its values.
struct Layout {
  std::vector<Placement> places;  // but for the residents that backend/residents.h describes
  SlotMask traced;                // the slots that the collector is to read

  // Of the frame, without the descriptor.
  [[nodiscard]] uint32_t slots() const { return traced.size(); }
  // In words: the slots, in bytecode the unit's handle, and the descriptor.
  [[nodiscard]] uint32_t frame_size(Target target) const {
    return slots() + (target == Target::Bytecode ? 2 : 1);
  }
};

// Takes a value from a slot, or else runs the instruction that defines it.
struct Step {
  ValueId value;
  std::optional<uint32_t> slot = {};
  // What may be assumed of the first and the last argument. Less than the instruction says, if it
  // has taken over their checks.
  std::array<TypeBits, 2> arg_types = {};
  bool last_arg_is_local = false;  // this segment has computed it, and so has not polled since
};

struct Ending {
  enum class Kind : uint8_t {
    Unreachable,
    Goto,    // `block`, after `copies`
    Branch,  // on `condition`, to `block` or `otherwise`
    // These leave the segment, after `moves`.
    Enter,    // `segment`
    Return,   // to the frame below
    Call,     // the procedure in the self register, with `count` arguments
    Control,  // the primitive `control`
  };
  struct Copy {
    ValueId param;
    ValueId value;
  };

  Kind kind = Kind::Unreachable;
  uint32_t block = 0;
  uint32_t otherwise = 0;
  std::vector<Copy> copies = {};
  ValueId condition = {};
  bool is_likely = false;
  bool condition_is_private = false;  // the last step computes it for this branch alone

  std::vector<Placement> moves = {};  // all at once; slots count from this segment's frame
  SegmentId segment = {};
  uint32_t count = 0;
  PrimId control = {};
  SegmentId returns_to = {};              // if set, its frame is pushed
  std::optional<ir::Origin> origin = {};  // of a call
  bool sets_site = false;                 // the machine remembers that as the latest call
};

struct Block {
  std::vector<Step> steps;
  Ending ending;
  bool is_doomed = false;  // it can only end in an error

  // Its steps, without the loads.
  [[nodiscard]] size_t instruction_count() const;
};

struct Segment {
  enum class Entry : uint8_t {
    Direct,
    Checked,  // tests the argument count first; the arguments are already in place
    Adapter,  // tests the count, and puts the arguments where `layout` wants them
    Return,
  };

  Entry entry = Entry::Direct;
  ir::FunctionId function;
  // The call that returns to it, or else its first place in the user's code.
  ir::Origin origin = {};
  Layout layout = {};
  bool starts_loop = false;
  bool allocates_inline = false;
  bool polls_stack = false;  // only here may another thread take over
  bool polls_heap = false;
  bool runs_once = false;
  std::vector<Block> blocks = {};  // the first is the way in; an adapter has none
};

struct Procedure {
  SegmentId first;  // its segments are numbered from here to `end`; unknown calls enter this one
  SegmentId body;   // known calls enter this one
  SegmentId end;
  std::vector<SegmentId> after_self_calls;  // the return points of its calls to itself
};

// What a failed check says that it expected.
std::string_view describe_type(TypeBits type);

struct Code {
  ir::Table<SegmentId, Segment> segments;
  ir::Table<ir::FunctionId, Procedure> procedures;
  ir::Table<ValueId, bool> unboxed;  // its local is a double

  // What the emitters are to add.
  bool has_probes = false;  // for the profiler
  bool has_lines = false;   // for a debugger
};

}  // namespace jird::vm
