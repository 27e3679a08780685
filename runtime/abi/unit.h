// A unit is native code for some modules, which shares a machine with the evaluator and with other
// units: the prelude inside `jird`, a library module's shared object, or a program that evaluates.
#pragma once

#include "runtime/abi/jird.h"

typedef struct {
  const char* key;
  uint64_t stamp;
  jird_value* const* slots;  // of its variables, by index
  size_t slot_count;
} jird_unit_module;

// A variable of a module in another unit. Loading points `slot` at it.
typedef struct {
  const char* module;
  uint64_t stamp;
  size_t index;
  jird_value** slot;  // null if only the module's effects are wanted
} jird_unit_import;

typedef struct {
  jird_value start;  // a procedure that runs the modules
  // Its code reads each symbol from here, so that loading can put the interned one in its place.
  jird_value* roots_start;
  jird_value* roots_end;
  const jird_unit_module* modules;
  size_t module_count;
  const jird_unit_import* imports;
  size_t import_count;
  // It stands in a file of its own, so that a new compiler can reuse the other object files.
  const uint64_t* compiler_stamp;
} jird_unit;

typedef struct {
  const char* id;
  const char* path;
  const char* bytes;
  size_t size;
} jird_embedded_interface;

// An executable that carries the evaluator.
typedef struct {
  const jird_unit* unit;
  const jird_embedded_interface* interfaces;
  size_t interface_count;
  // Where the rest of jird's library was when the program was built.
  const char* stdlib_dir;
  const char* native_dir;
} jird_hosted_program;

JIRD_EXTERN int jird_run_hosted(const jird_hosted_program* program, int argc, char** argv);
