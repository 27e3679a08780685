// The state of the virtual machine, as far as generated code and inline primitives see it.
#pragma once

#include "runtime/abi/value.h"

#ifdef __cplusplus
#define JIRD_EXTERN extern "C"
#else
#define JIRD_EXTERN extern
#endif

// `preserve_none` keeps the machine's registers in hardware registers. JIRD_COLD marks a slow path
// that comes back, and spares its caller from saving them.
#if !defined(JIRD_DEFAULT_CONVENTION) && __has_attribute(preserve_none) && \
    (defined(__x86_64__) || defined(__aarch64__))
#define JIRD_CONVENTION __attribute__((preserve_none))
#define JIRD_COLD __attribute__((cold, preserve_most))
// A mismatch must fail to link.
#define jird_run_program jird_run_program_preserve_none
#define jird_run_hosted jird_run_hosted_preserve_none
#define jird_raise_fault jird_raise_fault_preserve_none
#else
#define JIRD_CONVENTION
#define JIRD_COLD __attribute__((cold))
#endif

// What can go wrong at a site, with culprits a and b.
typedef enum {
  JIRD_FAULT_PRIMITIVE,  // `vm->failure` says what
  JIRD_FAULT_TYPE,       // a is not what is `expected`
  JIRD_FAULT_RECORD,     // a is not of record type b
  JIRD_FAULT_INDEX,      // a is not an index below b
  JIRD_FAULT_UNDEFINED,  // the variable `who` was used before its definition
  JIRD_FAULT_ARITY,      // the count a, a fixnum, does not fit the arity b
} jird_fault;

// A check or a call in the source, as runtime/control/site.h defines it.
typedef struct jird_site jird_site;
#ifndef __cplusplus
struct jird_site {
  uint64_t words[4];
};
#endif

// Values that the runtime keeps alive. Each starts as #f, but for the lists, which start empty.
typedef enum {
  JIRD_ROOT_WINDERS,     // list of the active dynamic-winds
  JIRD_ROOT_HANDLERS,    // list of the active exception handlers
  JIRD_ROOT_PARAMETERS,  // association list of the active parameterizations
  JIRD_ROOT_REWINDER,    // the procedure that runs the winders between two continuations
  JIRD_ROOT_FRAMES,      // the frames below the stack
  JIRD_ROOT_STDIN,
  JIRD_ROOT_STDOUT,
  JIRD_ROOT_STDERR,
  JIRD_ROOT_SYSTEM_TYPES,  // a vector of the system classes' types, once one is made
  JIRD_ROOT_CACHED_TYPES,  // the types that have methods in their caches
  JIRD_ROOT_COUNT,
} jird_root_index;

// New objects lie in one range of addresses of this size.
#define JIRD_YOUNG_BYTES ((uint64_t)1 << 27)

typedef struct jird_vm {
  // Generated code stops at its next poll once it is past either limit.
  jird_value* volatile heap_limit;
  jird_value* volatile stack_limit;
  uint64_t young_start;
  const jird_site* site;            // the latest call that left the user's code
  const struct jird_frame* resume;  // how to go on after the poll that is being served
  jird_value* extra_args;           // arguments that do not fit in registers
  jird_value failure;               // the error of the primitive that returned JIRD_FAILED
  jird_value roots[JIRD_ROOT_COUNT];

  // Only code that is being profiled uses these.
  volatile uintptr_t mark;           // the site that is running; plus 1 inside what it calls
  jird_value* volatile probe_limit;  // a sample is due once the heap pointer is here
  struct jird_profiler* profiler;
} jird_vm;

JIRD_EXTERN JIRD_COLD void jird_remember(jird_vm* vm, jird_value* slot);
JIRD_EXTERN JIRD_COLD jird_value jird_box_flonum(jird_vm* vm, uint64_t bits);

JIRD_INLINE bool jird_is_young(const jird_vm* vm, uint64_t address) {
  return address - vm->young_start < JIRD_YOUNG_BYTES;
}

// The write barrier. A store needs it unless the object was allocated since the last poll, or the
// value is no pointer.
JIRD_INLINE void jird_store(jird_vm* vm, jird_value* slot, jird_value v) {
  if (JIRD_UNLIKELY(jird_is_young(vm, v) && !jird_is_young(vm, (uint64_t)slot) &&
                    jird_is_pointer(v))) {
    jird_remember(vm, slot);
  }
  *slot = v;
}

#define JIRD_ASSUME_IMMEDIATE(v) __builtin_assume(((v) & 7) < JIRD_TAG_PAIR)

JIRD_INLINE jird_value jird_flonum(jird_vm* vm, double x) {
  jird_value tagged = jird_self_tag(x);
  return JIRD_LIKELY(jird_is_self_tagged(tagged)) ? tagged : jird_box_flonum(vm, jird_bits_of(x));
}

// Defines the body of a primitive with the `Inline` flag.
#define JIRD_BODY(id, ...) JIRD_INLINE jird_value jird_##id(jird_vm* vm, __VA_ARGS__)
#define JIRD_PARTIAL_BODY(id, ...) JIRD_INLINE bool jird_##id(jird_vm* vm, __VA_ARGS__)
