// The primitives of keywords, uninterned symbols and boxes.
#include "runtime/heap/objects.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

using namespace jird;

Value jird_make_box(Vm* vm, Value contents) { return make_object_inline(vm, JIRD_BOX, {contents}); }

Value jird_string_to_keyword(Vm* vm, Value name) {
  return intern_keyword(vm, string_to_utf8(name));
}

Value jird_keyword_to_string(Vm* vm, Value keyword) {
  const Value name = symbol_name(keyword);
  return copy_string(vm, name, {0, string_size(name)});
}

Value jird_uninterned_symbol(Vm* vm, Value name) {
  return make_uninterned(vm, string_to_utf8(name));
}

Value jird_uninterned_keyword(Vm* vm, Value name) {
  return state_of(vm).symbols.make_uninterned(vm, string_to_utf8(name), JIRD_KEYWORD);
}

Value jird_interned_p(Vm* vm, Value symbol) { return jird_boolean(is_interned(symbol)); }

Value jird_own_name(Vm* /*vm*/, Value symbol) { return symbol_name(symbol); }
