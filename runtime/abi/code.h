// How pieces of generated code call each other and the runtime.
//
// Every procedure entry and every return point is a `jird_code`, and each ends in a tail call.
// The stack grows upward, and `sp` is the base of the running procedure's frame:
//
//   ... | caller's slots | descriptor | sp[0] sp[1] ...
//
// A call to an unknown procedure passes the first arguments in r0 to r5 and the rest in
// `vm->extra_args`, the procedure in r6, and the argument count in r7. A known call may use any
// register, and the first slots of the callee's frame. A result comes back in r0.
#pragma once

#include "runtime/abi/vm.h"

enum {
  JIRD_ARG_REGISTERS = 6,
  JIRD_SELF_REGISTER = 6,
  JIRD_COUNT_REGISTER = 7,
  JIRD_REGISTERS = 8,
  JIRD_FLOAT_REGISTERS = 4,
  // How far code may run past a limit before its next poll, in words.
  JIRD_POLL_SLACK = 1 << 20,
};

#define JIRD_PARAMS                                                                         \
  jird_vm *vm, jird_value *sp, jird_value *hp, jird_value r0, jird_value r1, jird_value r2, \
      jird_value r3, jird_value r4, jird_value r5, jird_value r6, jird_value r7, double f0, \
      double f1, double f2, double f3

typedef JIRD_CONVENTION void jird_code(JIRD_PARAMS);

#define JIRD_CODE(name) JIRD_CONVENTION void name(JIRD_PARAMS)
#define JIRD_JUMP(code)                                                                           \
  __attribute__((musttail)) return (code)(vm, sp, hp, r0, r1, r2, r3, r4, r5, r6, r7, f0, f1, f2, \
                                          f3)

// Gives registers unspecified values at no cost, so that a jump need not preserve them:
// JIRD_DISCARD(JIRD_R(r1), JIRD_F(f0)).
#define JIRD_DISCARD(...) __asm__ volatile("" : __VA_ARGS__)
#define JIRD_R(name) "=r"(name)
#if defined(__x86_64__)
#define JIRD_F(name) "=x"(name)
#elif defined(__aarch64__)
#define JIRD_F(name) "=w"(name)
#else
#define JIRD_F(name) "=r"(name)
#endif

// Describes a frame, and the code that goes on with it.
typedef struct jird_frame {
  jird_code* code;
  const jird_site* site;  // where that code is, if it is the user's
  uint32_t size;          // in words, with the descriptor's own
  uint32_t registers;     // at a poll, the registers that hold values: bit i is ri
  uint64_t live[];        // bit i says that slot i holds a value
} jird_frame;

#define JIRD_RETURN_CODE(sp) (((const jird_frame*)(sp)[-1])->code)
#define JIRD_PROCEDURE_CODE(procedure) ((jird_code*)JIRD_WORDS(procedure, JIRD_TAG_PROCEDURE)[1])
#define JIRD_CAPTURED(procedure, i) (JIRD_WORDS(procedure, JIRD_TAG_PROCEDURE)[2 + (i)])

// Serves a poll, then enters `vm->resume` with the same registers.
JIRD_EXTERN jird_code jird_interrupt;
// The same at a return point, before it has popped its descriptor.
JIRD_EXTERN jird_code jird_interrupt_return;

// Raises the error that the site in r2 stands for. r0 and r1 are the culprits.
JIRD_EXTERN jird_code jird_raise_fault;

// The arity of a procedure, as a fixnum.
#define JIRD_ARITY(required, has_rest) ((jird_value)(2 * (required) + (has_rest)) << 3)

// The code of a `case-lambda`, which captures its name, and then the clause for each argument count
// from 0, or #f. The last one serves every count from its own on.
JIRD_EXTERN jird_code jird_choose_clause;

// The arguments from position `first` on, as a new list.
JIRD_EXTERN jird_value jird_rest_list(jird_vm* vm, size_t first, size_t count, jird_value r0,
                                      jird_value r1, jird_value r2, jird_value r3, jird_value r4,
                                      jird_value r5);

// These call the generic body of a primitive whose specials have declined.
JIRD_EXTERN JIRD_COLD jird_value jird_call_cold1(jird_vm* vm, jird_value a,
                                                 jird_value (*body)(jird_vm*, jird_value));
JIRD_EXTERN JIRD_COLD jird_value jird_call_cold2(jird_vm* vm, jird_value a, jird_value b,
                                                 jird_value (*body)(jird_vm*, jird_value,
                                                                    jird_value));
JIRD_EXTERN JIRD_COLD jird_value jird_call_cold3(jird_vm* vm, jird_value a, jird_value b,
                                                 jird_value c,
                                                 jird_value (*body)(jird_vm*, jird_value,
                                                                    jird_value, jird_value));

// Code that is being profiled has probes, where it takes the samples that are due. The second kind
// follows a primitive that may have allocated.
JIRD_EXTERN JIRD_COLD void jird_sample(jird_vm* vm, jird_value* sp, jird_value* hp);
JIRD_EXTERN JIRD_COLD void jird_probe_primitives(jird_vm* vm, jird_value* sp, jird_value* hp);
#define JIRD_PROBE() \
  if (JIRD_UNLIKELY(hp >= vm->probe_limit)) jird_sample(vm, sp, hp)

// For a debugger to call: prints the calls that wait below `sp`.
JIRD_EXTERN void jird_backtrace(jird_vm* vm, jird_value* sp);

// The names of the procedures of some native code, which it adds as it is loaded.
typedef struct {
  jird_code* code;
  const char* name;
} jird_code_name;
typedef struct jird_code_names {
  const jird_code_name* rows;
  size_t count;
  struct jird_code_names* next;
} jird_code_names;
JIRD_EXTERN void jird_add_names(jird_code_names* names);
JIRD_EXTERN void jird_remove_names(jird_code_names* names);

// Static data that may come to point into the heap lies in one section, which the collector reads.
#define JIRD_MUTABLE __attribute__((section("jird_roots"), aligned(8)))

typedef struct {
  jird_code* start;
  jird_value* roots_start;
  jird_value* roots_end;
  const jird_value* symbols;
  size_t symbol_count;
} jird_program;

JIRD_EXTERN int jird_run_program(const jird_program* program, int argc, char** argv);
