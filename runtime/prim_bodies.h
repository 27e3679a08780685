// Declares the bodies of some primitives from their rows, so that a body that disagrees with its
// row does not compile. It may be included once for each file of rows:
//
//   #define JIRD_ROWS "runtime/prims/tables.def"
//   #include "runtime/prim_bodies.h"

#ifndef JIRD_AFTER_COMMA
#define JIRD_AFTER_COMMA(...) __VA_OPT__(, ) __VA_ARGS__

#include <type_traits>

#include "runtime/abi/jird.h"
#include "runtime/prim_types.h"

namespace jird::prim_signature {

using namespace types;
using namespace prim_flags;

template <TypeBits Type>
using CType = std::conditional_t<Type == Double, double, jird_value>;

template <uint32_t Flags, TypeBits Result, TypeBits... Params>
using Body = std::conditional_t<(Flags & Control) != 0, jird_code,
                                std::conditional_t<(Flags & Partial) == Partial,
                                                   bool(jird_vm*, CType<Params>..., CType<Result>*),
                                                   CType<Result>(jird_vm*, CType<Params>...)>>;

}  // namespace jird::prim_signature
#endif

namespace jird::prim_signature {
#define JIRD_PRIM(id, name, params, result, flags, doc) \
  using id##_body = Body<flags, result JIRD_AFTER_COMMA params>;
#include "runtime/prims.def"
}  // namespace jird::prim_signature

extern "C" {
#define JIRD_PRIM(id, ...) jird::prim_signature::id##_body jird_##id;
#include "runtime/prims.def"
}

#undef JIRD_ROWS
