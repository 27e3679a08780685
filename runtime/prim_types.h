// The types and flags that the rows of prims.def are written in.
#pragma once

#include <cstdint>

namespace jird {

// A set of values: a union of disjoint atoms, and modifiers.
using TypeBits = uint32_t;

namespace types {
enum : TypeBits {
  Never = 0,
  Null = 1U << 0,
  False = 1U << 1,
  True = 1U << 2,
  Void = 1U << 3,
  Eof = 1U << 4,
  Char = 1U << 5,
  Fixnum = 1U << 6,
  Bignum = 1U << 7,
  Ratnum = 1U << 8,
  Flonum = 1U << 9,
  Cpxnum = 1U << 10,
  Symbol = 1U << 11,
  String = 1U << 12,
  Bytevector = 1U << 13,
  Port = 1U << 14,
  Procedure = 1U << 15,
  Pair = 1U << 16,
  Vector = 1U << 17,
  Record = 1U << 18,
  Error = 1U << 19,
  Values = 1U << 20,
  Undefined = 1U << 21,
  Keyword = 1U << 22,
  Box = 1U << 23,
  HashTable = 1U << 24,
  Other = 1U << 25,
  Any = (1U << 26) - 1,

  Boolean = False | True,
  Integer = Fixnum | Bignum,  // exact
  Real = Integer | Ratnum | Flonum,
  Number = Real | Cpxnum,
  List = Null | Pair,  // says nothing of the tail

  // These narrow the fixnums of a type.
  Natural = Fixnum | 1U << 26,  // not negative
  Byte = Fixnum | 1U << 27,
  Length = Fixnum | 1U << 28,  // the length of something in memory; for results
  Index = Fixnum | 1U << 29,   // below the length of the first argument; for parameters
  // A flonum that the body takes or returns as a C double.
  Double = Flonum | 1U << 30,
};
}  // namespace types

namespace prim_flags {
enum : uint32_t {
  // With no flag, the result depends on the arguments alone, and an unused call is dropped.
  Pure = 0,
  Reads = 1U << 0,   // reads what may change: contents, ports, the clock
  Writes = 1U << 1,  // has an effect
  Allocates = 1U << 2,
  Fails = 1U << 3,  // may return JIRD_FAILED
  Folds = 1U << 4,  // cheap, and the same on every target, so it may run at compile time
  // The body is a JIRD_INLINE function in a header that runtime/abi/jird.h includes.
  Inline = 1U << 5,
  // An inline special that may decline. Its body returns whether it did the work, and takes a
  // last parameter that points to the result.
  Partial = 1U << 6 | Inline,
  // The body checks its arguments too, so that a caller need not check before its slow path.
  SelfChecks = 1U << 7 | Fails,
  // A call with more than two arguments: (op (op a b) c), or (and (op a b) (op b c)).
  FoldsLeft = 1U << 8,
  Chains = 1U << 9,
  // Takes any number of arguments, which become the fields of a new object. It has no body.
  Constructs = 1U << 10,
  // Takes over the machine: the body is a `jird_code`, and is called like a procedure.
  Control = 1U << 11,
  // Stands for IR instructions, and has no body.
  Intrinsic = 1U << 12,
  // The body is part of the compiler, so a program that uses it carries the evaluator.
  Hosted = 1U << 13,
  // The body is in runtime/external/, and is linked or loaded only for a program that uses it.
  External = 1U << 14,
  // The row was made by a `c-lambda`, and the body is in the C of that module.
  Foreign = 1U << 15 | External,
};
}  // namespace prim_flags

}  // namespace jird
