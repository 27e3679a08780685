// Values. Each object has a record, so sharing and cycles are kept.
#include <algorithm>
#include <cstring>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"
#include "runtime/data/elements.h"
#include "runtime/io/printer.h"
#include "runtime/numbers/tower.h"
#include "runtime/state.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

namespace jird::interface {
namespace {

enum class Shape : uint8_t { Interned, Uninterned, String, Bytes, Number, Box, Pair, Vector };

std::span<Value> fields_of(Value object) {
  if (jird_is_pair(object)) return {&JIRD_CAR(object), 2};
  if (jird_is_vector(object)) return {jird_vector_items(object), jird_vector_size(object)};
  return {jird_fields(object), jird_length_of(object)};
}

std::optional<Shape> shape_of(Value object) {
  if (jird_is_pair(object)) return Shape::Pair;
  if (jird_is_vector(object)) return Shape::Vector;
  if (!jird_is_object(object)) return std::nullopt;
  switch (const jird_kind kind = jird_kind_of(object)) {
    case JIRD_SYMBOL:
    case JIRD_KEYWORD:
      return is_interned(object) ? Shape::Interned : Shape::Uninterned;
    case JIRD_STRING:
      return Shape::String;
    case JIRD_BOX:
      return Shape::Box;
    case JIRD_RATNUM:
    case JIRD_CPXNUM:
      return Shape::Number;
    default:
      return kind > JIRD_STRING ? std::optional(Shape::Bytes) : std::nullopt;
  }
}

std::string_view bytes_of(Value object, size_t size) { return as_text({jird_bytes(object), size}); }

bool is_immediate(Value word) {
  if (jird_is_char(word)) return is_scalar_value(word >> 8);
  const bool is_constant = word <= JIRD_DELETED && word % 16 == JIRD_FALSE && word != JIRD_FAILED;
  return is_constant || jird_is_fixnum(word) || jird_is_self_tagged(word);
}

// Whether an object of the shape `Bytes` is one that the runtime could have made.
bool has_valid_bytes(Value object) {
  const size_t size = jird_length_of(object);
  if (const ElementType* type = element_type_of(object)) return size % type->size() == 0;
  if (jird_is_flonum(object)) return size == sizeof(double);
  if (!is_bignum(object) || size == 0 || size % sizeof(uint64_t) != 0) return false;
  const uint64_t top = jird_fields(object)[size / sizeof(uint64_t) - 1];
  const uint64_t largest_fixnum = JIRD_FIXNUM_MAX + (integer_is_negative(object) ? 1 : 0);
  return top > (size == sizeof(uint64_t) ? largest_fixnum : 0);
}

Value read_symbol(Vm* vm, Shape shape, ByteReader& in) {
  const jird_kind kind = in.up_to(JIRD_KEYWORD);
  const std::string_view name = in.text();
  in.require(kind >= JIRD_SYMBOL && is_valid_utf8(name));
  SymbolTable& symbols = state_of(vm).symbols;
  return shape == Shape::Interned ? symbols.intern(vm, name, kind)
                                  : symbols.make_uninterned(vm, name, kind);
}

Value read_string(Vm* vm, ByteReader& in) {
  const bool wide = in.number<bool>();
  const std::string_view bytes = in.text();
  in.require(!wide || bytes.size() % 4 == 0);
  const Value string = allocate_string(vm, bytes.size() / (wide ? 4 : 1), wide);
  std::memcpy(jird_bytes(string_body(string)), bytes.data(), bytes.size());
  in.require(!wide || std::ranges::all_of(wide_chars(string), is_scalar_value));
  return string;
}

Value read_bytes(Vm* vm, ByteReader& in) {
  const jird_kind kind = in.up_to(JIRD_F64VECTOR);
  const std::string_view bytes = in.text();
  in.require(kind > JIRD_STRING);
  const Value object = allocate_bytes(vm, kind, bytes.size());
  std::memcpy(jird_bytes(object), bytes.data(), bytes.size());
  in.require(has_valid_bytes(object));
  return object;
}

}  // namespace

// A position, or else none and the value's own word.
void Encoder::constant(Value value) {
  if (!jird_is_pointer(value)) {
    position(std::nullopt);
    out_.number(value);
    return;
  }
  const Datum datum = x_.datums.hold(value);
  if (const auto other = catalog_.constant_positions.find(datum);
      other != catalog_.constant_positions.end()) {
    position(other->second);
    return;
  }
  const auto [entry, is_new] = constant_indexes_.try_emplace(datum);
  if (is_new) {
    interface_.constants.emplace_back(datum);
    entry->second =
        add_record(Table::Constants, [this, datum] { constant_record(x_.datums[datum]); });
  }
  position(Position{&interface_, entry->second});
}

Value Decoder::constant(ByteReader& in) {
  const std::optional<Position> found = position(in, &Interface::constants);
  if (!found) {
    const auto word = in.number<Value>();
    in.require(is_immediate(word));
    return word;
  }
  const auto [owner, index] = *found;
  if (!owner->constants[index]) owner->decoder->read_constant(index);
  return x_.datums[owner->constants[index].value()];
}

void Encoder::constant_record(Value object) {
  const std::optional<Shape> shape = shape_of(object);
  if (!shape) {
    constexpr size_t kMaxShown = 100;
    throw Unsaveable("a macro put this in its code: " +
                     print_to_string(x_.datums.vm(), object, PrintStyle::Write, kMaxShown));
  }
  out_.number(*shape);
  switch (*shape) {
    case Shape::Interned:
    case Shape::Uninterned:
      out_.number(jird_kind_of(object));
      out_.text(string_to_utf8(symbol_name(object)));
      return;
    case Shape::String:
      out_.number(is_wide(object));
      out_.text(bytes_of(string_body(object), string_size(object) * (is_wide(object) ? 4 : 1)));
      return;
    case Shape::Bytes:
      out_.number(jird_kind_of(object));
      out_.text(bytes_of(object, jird_length_of(object)));
      return;
    case Shape::Number:
      out_.number(jird_kind_of(object) == JIRD_CPXNUM);
      break;
    case Shape::Vector:
      out_.number(fields_of(object).size());
      break;
    case Shape::Box:
    case Shape::Pair:
      break;
  }
  for (const Value field : fields_of(object)) constant(field);
}

// Its parts come first, so that it is never seen unfinished.
Value Decoder::compound_number(jird_kind kind, ByteReader& in) {
  const Datum held = x_.datums.hold(constant(in));
  const Value second = constant(in);
  const Value first = x_.datums[held];
  in.require(second != jird_fixnum(0));
  in.require(kind == JIRD_CPXNUM
                 ? is_real(first) && is_real(second)
                 : is_exact_integer(first) && is_exact_integer(second) && !is_negative(second));
  return make_object(x_.datums.vm(), kind, {first, second});
}

// Gives the fields that remain to be read, if it has any.
std::optional<ByteReader> Decoder::allocate_constant(uint32_t index) {
  Vm* vm = x_.datums.vm();
  ByteReader in = record(Table::Constants, index);
  Value object = JIRD_FALSE;
  const Shape shape = in.up_to(Shape::Vector);
  switch (shape) {
    case Shape::Interned:
      interface_.constants[index] = x_.datums.hold(read_symbol(vm, shape, in));
      return std::nullopt;
    case Shape::Uninterned:
      object = read_symbol(vm, shape, in);
      break;
    case Shape::String:
      object = read_string(vm, in);
      break;
    case Shape::Bytes:
      object = read_bytes(vm, in);
      break;
    case Shape::Number:
      start_record(Table::Constants, index);
      object = compound_number(in.number<bool>() ? JIRD_CPXNUM : JIRD_RATNUM, in);
      break;
    case Shape::Box:
      object = make_object(vm, JIRD_BOX, {JIRD_FALSE});
      break;
    case Shape::Pair:
      object = make_pair(vm, JIRD_FALSE, JIRD_FALSE);
      break;
    case Shape::Vector:
      object = allocate_vector(vm, in.count());
      std::ranges::fill(fields_of(object), JIRD_FALSE);
  }
  const Datum datum = x_.datums.hold(object);
  interface_.constants[index] = datum;
  catalog_.constant_positions.emplace(datum, Position{&interface_, index});
  return shape >= Shape::Box ? std::optional(in) : std::nullopt;
}

void Decoder::read_constant(uint32_t index) {
  const Level level(*this);
  std::vector<std::pair<Datum, ByteReader>> unfilled;
  const auto allocate = [&](uint32_t which) {
    const std::optional<ByteReader> fields = allocate_constant(which);
    if (fields) unfilled.emplace_back(interface_.constants[which].value(), *fields);
  };
  for (allocate(index); !unfilled.empty();) {
    auto [object, in] = unfilled.back();
    unfilled.pop_back();
    for (size_t i = 0; i < fields_of(x_.datums[object]).size(); ++i) {
      ByteReader ahead = in;
      const std::optional<Position> part = position(ahead, &Interface::constants);
      if (part && part->owner == &interface_ && !interface_.constants[part->index]) {
        allocate(part->index);
      }
      // A part in another module may have that one expanded, which may move the object.
      const Value field = constant(in);
      jird_store(x_.datums.vm(), &fields_of(x_.datums[object])[i], field);
    }
  }
}

}  // namespace jird::interface
