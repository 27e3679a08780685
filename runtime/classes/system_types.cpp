#include "runtime/classes/system_types.h"

#include <algorithm>

#include "runtime/classes/bodies.h"
#include "runtime/classes/type_parts.h"
#include "runtime/io/port_view.h"

namespace jird {
namespace {

using namespace types;

constexpr auto kSystemClasses = std::to_array<SystemClass>({
    {"t", {}, Any},
    {"object"},
    {"class"},
    {"immediate"},
    {"char", {"immediate"}, Char},
    {"boolean", {"immediate"}, Boolean},
    {"atom", {"immediate"}},
    {"void", {"atom"}, Void},
    {"eof", {"atom"}, Eof},
    {"true", {"boolean", "atom"}, True},
    {"false", {"boolean", "atom"}, False},
    {"special", {"atom"}},
    {"number", {}, Number},
    {"real", {"number"}, Real},
    {"integer", {"real"}, Integer},
    {"fixnum", {"integer", "immediate"}, Fixnum},
    {"bignum", {"integer"}, Bignum},
    {"ratnum", {"real"}, Ratnum},
    {"flonum", {"real"}, Flonum},
    {"cpxnum", {"number"}, Cpxnum},
    {"symbolic", {}, Symbol | Keyword},
    {"symbol", {"symbolic"}, Symbol},
    {"keyword", {"symbolic"}, Keyword},
    {"list"},
    {"pair", {"list"}, Pair},
    {"null", {"list", "atom"}, Null},
    {"sequence"},
    {"vector", {"sequence"}, Vector},
    {"string", {"sequence"}, String},
    {"hvector", {"sequence"}},
    {"u8vector", {"hvector"}, Bytevector},
    {"s8vector", {"hvector"}},
    {"u16vector", {"hvector"}},
    {"s16vector", {"hvector"}},
    {"u32vector", {"hvector"}},
    {"s32vector", {"hvector"}},
    {"u64vector", {"hvector"}},
    {"s64vector", {"hvector"}},
    {"f32vector", {"hvector"}},
    {"f64vector", {"hvector"}},
    {"values"},
    {"box", {}, Box},
    {"procedure", {}, Procedure},
    {"table"},
    {"port", {}, Port},
    {"object-port", {"port"}},
    {"character-port", {"object-port"}},
    {"byte-port", {"character-port"}},
    {"device-port", {"byte-port"}},
    {"string-port", {"character-port"}},
    {"u8vector-port", {"byte-port"}},
    {"promise", {}, Never, "jird/lazy", "promise"},
    {"foreign"},
    // No value is of these.
    {"frame"},
    {"return"},
    {"weak"},
    {"vector-port", {"object-port"}},
    {"raw-device-port", {"port"}},
    {"tcp-server-port", {"object-port"}},
    {"udp-port", {"object-port"}},
    {"directory-port", {"object-port"}},
    {"event-queue-port", {"object-port"}},
    {"readenv"},
    {"writeenv"},
    {"readtable"},
    {"vm"},
});

size_t position_of(std::string_view name) {
  return std::ranges::find(kSystemClasses, name, &SystemClass::name) - kSystemClasses.begin();
}

Value system_type_at(Vm* vm, size_t position);

Value make_system_type(Vm* vm, const SystemClass& row) {
  std::vector<Value> supers;
  for (const std::string_view super : row.supers) {
    if (!super.empty()) supers.push_back(system_type_at(vm, position_of(super)));
  }
  // Metaclasses extend `class`, so it is an ordinary struct.
  const bool is_class = row.name == "class";
  const auto slots = std::to_array({intern(vm, "name"), intern(vm, "%type")});
  const Value name = intern(vm, row.name);
  const Value kind = make_pair(vm, intern_keyword(vm, is_class ? "struct" : "system"), JIRD_TRUE);
  const Value print =
      make_pair(vm, intern_keyword(vm, "print"), make_pair(vm, slots[kClassName], JIRD_NULL));
  const auto spec = std::to_array(
      {name, name, is_class ? make_list(vm, slots) : JIRD_NULL, JIRD_FALSE, kind, print});
  return make_class_type(vm, make_list(vm, std::span(spec).first(is_class ? 6 : 5)),
                         make_list(vm, supers));
}

Value system_type_at(Vm* vm, size_t position) {
  Value& made = vm->roots[JIRD_ROOT_SYSTEM_TYPES];
  if (made == JIRD_FALSE) {
    made = allocate_vector(vm, kSystemClasses.size());
    std::fill_n(jird_vector_items(made), kSystemClasses.size(), JIRD_FALSE);
  }
  Value* place = jird_vector_items(made) + position;
  if (*place == JIRD_FALSE) jird_store(vm, place, make_system_type(vm, kSystemClasses[position]));
  return *place;
}

consteval size_t row(std::string_view name) {
  size_t position = 0;
  while (kSystemClasses.at(position).name != name) ++position;
  return position;
}

size_t row_of_immediate(Value value) {
  switch (value) {
    case JIRD_FALSE:
      return row("false");
    case JIRD_TRUE:
      return row("true");
    case JIRD_NULL:
      return row("null");
    case JIRD_VOID:
      return row("void");
    case JIRD_EOF:
      return row("eof");
    default:
      return jird_is_char(value) ? row("char") : row("special");
  }
}

size_t row_of_object(Value value) {
  const jird_kind kind = jird_kind_of(value);
  if (kind >= JIRD_S8VECTOR) return row("s8vector") + (kind - JIRD_S8VECTOR);
  switch (kind) {
    case JIRD_SYMBOL:
      return row("symbol");
    case JIRD_KEYWORD:
      return row("keyword");
    case JIRD_STRING:
      return row("string");
    case JIRD_BYTEVECTOR:
      return row("u8vector");
    case JIRD_BOXED_FLONUM:
      return row("flonum");
    case JIRD_POSITIVE_BIGNUM:
    case JIRD_NEGATIVE_BIGNUM:
      return row("bignum");
    case JIRD_RATNUM:
      return row("ratnum");
    case JIRD_CPXNUM:
      return row("cpxnum");
    case JIRD_BOX:
      return row("box");
    case JIRD_TABLE:
      return row("table");
    case JIRD_FOREIGN:
      return row("foreign");
    case JIRD_VALUES:
      return row("values");
    case JIRD_PORT:
      if (!PortView(value).is_in_memory()) return row("device-port");
      return PortView(value).is_binary() ? row("u8vector-port") : row("string-port");
    default:
      return row("t");
  }
}

size_t row_of(Value value) {
  switch (value & 7) {
    case JIRD_TAG_FIXNUM:
      return row("fixnum");
    case JIRD_TAG_FLONUM:
      return row("flonum");
    case JIRD_TAG_PAIR:
      return row("pair");
    case JIRD_TAG_VECTOR:
      return row("vector");
    case JIRD_TAG_PROCEDURE:
      return row("procedure");
    case JIRD_TAG_IMMEDIATE:
      return row_of_immediate(value);
    default:
      return row_of_object(value);
  }
}

}  // namespace

std::span<const SystemClass> system_classes() { return kSystemClasses; }

Value type_of(Vm* vm, Value value) {
  return jird_is_record(value) ? type_of_record(value) : system_type_at(vm, row_of(value));
}

std::vector<Value> precedence_list(Vm* vm, Value type) {
  std::vector<Value> list(line_of(type).rbegin(), line_of(type).rend());
  if (!has_flag(type, TypeFlag::System)) list.push_back(system_type_at(vm, row("object")));
  if (const Value top = system_type_at(vm, row("t")); type != top) list.push_back(top);
  return list;
}

Value class_object(Vm* vm, Value type) {
  Value* place = jird_fields(type) + JIRD_TYPE_CLASS;
  if (*place == JIRD_FALSE) {
    const Value object = make_instance(vm, system_type_at(vm, row("class")));
    slots_of(object)[kClassName] = type_name(type);
    slots_of(object)[kClassType] = type;
    jird_store(vm, place, object);
  }
  return *place;
}

Value class_type(Vm* vm) { return system_type_at(vm, row("class")); }

bool is_subclass(Vm* vm, Value type, Value other) {
  if (jird_is_subtype(type, other)) return true;
  if (!has_flag(other, TypeFlag::System)) return false;
  return other == system_type_at(vm, row("t")) ||
         (other == system_type_at(vm, row("object")) && !has_flag(type, TypeFlag::System));
}

}  // namespace jird

jird_value jird_system_type(jird_vm* vm, jird_value position) {
  return jird::system_type_at(vm, jird_fixnum_value(position));
}
