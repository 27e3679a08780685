// The instruction set. Operands are in capitals where they are cells, and instruction.h says what a
// `result` is. An array has a handler for each count n.
#pragma once

#include "runtime/bytecode/instruction.h"

namespace jird {
enum class PrimId : uint16_t;
}

namespace jird::bytecode {

// The most values that one instruction moves.
constexpr size_t kBatch = 4;
template <size_t Most = kBatch>
using ByCount = std::array<jird_code*, Most + 1>;

// For an instruction with a result.
struct Handlers {
  jird_code* to_cell = nullptr;
  jird_code* to_branch = nullptr;
  // Like `to_cell`, but first checks the type of the first argument. It starts with that site.
  jird_code* checking = nullptr;
};

// ---- data.cpp

extern const ByCount<> kMove;        // n FROM, n TO: all at once
extern const ByCount<> kLoad;        // n (TO, slot)
extern const ByCount<> kSave;        // n (FROM, slot)
jird_code box;                       // BITS, TO
jird_code unbox;                     // FLONUM, TO
extern const ByCount<> kRead;        // OBJECT, n (byte offset, TO)
jird_code read_defined;              // OBJECT, byte offset, site, TO: with `check_defined`
jird_code write_field;               // OBJECT, byte offset, FROM
jird_code take_address;              // byte offset, TO: of an object that is yet to be constructed
extern const ByCount<8> kConstruct;  // n WORD, tag, TO
jird_code construct_many;            // n, n WORD, tag, TO

// A test has one of these shapes, and two operands after its VALUE.
enum class Test : uint8_t {
  Bits,     // mask, bits: the value has these bits under the mask
  Kind,     // kind, unused
  Classes,  // set, unused: it has the bit `class_of` the value
};
constexpr int kFirstImmediateClass = 8;
constexpr int kFirstKindClass = 24;
inline int class_of(Value v) {
  if (jird_is_object(v)) return kFirstKindClass + jird_kind_of(v);
  if (!JIRD_HAS_TAG(v, JIRD_TAG_IMMEDIATE) || jird_is_char(v)) return static_cast<int>(v & 7);
  return kFirstImmediateClass + static_cast<int>(v >> 4 & 15);
}
extern const std::array<Handlers, 3> kTest;     // VALUE, test, result
extern const std::array<jird_code*, 3> kCheck;  // VALUE, test, site
jird_code check_record;                         // VALUE, TYPE, site
jird_code check_index;                          // INDEX, LENGTH, site
jird_code check_defined;                        // VALUE, site

// ---- primitives.cpp

// Each ARGUMENT, a site if the row `Fails`, result. Null outside prims/named.def, and for a row
// that is not an instruction.
Handlers handlers_of(PrimId id);

// ---- control.cpp
//
// A closure captures its entry and its unit's handle before anything else, and a frame holds the
// handle in its last slot. The word before a descriptor points to the operands of its code. The
// word before a segment points to the descriptor for its poll, unless it is a return point.

constexpr size_t kHiddenCaptures = 2;

jird_code branch;                  // VALUE, result
jird_code trap;                    //
extern const ByCount<> kJump;      // a move, instruction
extern const ByCount<> kPollHeap;  // a move, segment
extern const ByCount<> kEnter;     // the same, but it polls the stack too
extern const ByCount<> kPush;      // a save, HANDLE, descriptor, its size
jird_code set_site;                // site
jird_code return_value;            // VALUE
jird_code return_double;           // BITS
// A null site leaves the machine's as it is. Later arguments are in place already.
// `check` is the site to blame if the procedure is none.
extern const ByCount<JIRD_ARG_REGISTERS> kCall;     // site, count, PROCEDURE, check, n ARGUMENT
extern const ByCount<JIRD_ARG_REGISTERS> kControl;  // site, count, code, n ARGUMENT

// The code of closures, and the operands that their entry points to.
extern const ByCount<JIRD_ARG_REGISTERS> kProcedure;  // site, SELF, n PARAMETER, segment
jird_code procedure_of_any_arity;  // site, SELF, required, has rest, each PARAMETER

// The code of frames, and its operands.
extern const ByCount<> kResume;  // size, RESULT, a load
jird_code resume_with_double;    // size, RESULT
// The frame has the values in the reverse order, just below the handle.
jird_code resume_after_poll;  // HANDLE, n, n VALUE, segment

}  // namespace jird::bytecode
