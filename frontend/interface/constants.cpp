// Values. Each object has a record, so sharing and cycles are kept.
#include <algorithm>
#include <cstring>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"
#include "runtime/io/printer.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird::interface {
namespace {

enum class Shape : uint8_t { Interned, Uninterned, String, Bytes, Pair, Vector, Fields };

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
    case JIRD_RATNUM:
    case JIRD_CPXNUM:
      return Shape::Fields;
    default:
      return kind > JIRD_STRING ? std::optional(Shape::Bytes) : std::nullopt;
  }
}

std::string_view bytes_of(Value object, size_t size) { return as_text({jird_bytes(object), size}); }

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
  const std::optional<Position> found = position(in);
  if (!found) return in.number<Value>();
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
    case Shape::Fields:
      out_.number(jird_kind_of(object));
      [[fallthrough]];
    case Shape::Vector:
      out_.number(fields_of(object).size());
      [[fallthrough]];
    case Shape::Pair:
      for (const Value field : fields_of(object)) constant(field);
  }
}

// Gives the fields that remain to be read, or a null reader if there are none.
ByteReader Decoder::allocate_constant(uint32_t index) {
  Vm* vm = x_.datums.vm();
  ByteReader in = record(Table::Constants, index);
  const auto shape = in.number<Shape>();
  Value object = JIRD_FALSE;
  SymbolTable& symbols = state_of(vm).symbols;
  if (shape == Shape::Interned) {
    const auto kind = in.number<jird_kind>();
    interface_.constants[index] = x_.datums.hold(symbols.intern(vm, in.text(), kind));
    return {};
  }
  if (shape == Shape::Uninterned) {
    const auto kind = in.number<jird_kind>();
    object = symbols.make_uninterned(vm, in.text(), kind);
    in = {};
  } else if (shape == Shape::String) {
    const bool wide = in.number<bool>();
    const std::string_view bytes = in.text();
    object = allocate_string(vm, bytes.size() / (wide ? 4 : 1), wide);
    std::memcpy(jird_bytes(string_body(object)), bytes.data(), bytes.size());
    in = {};
  } else if (shape == Shape::Bytes) {
    const auto kind = in.number<jird_kind>();
    const std::string_view bytes = in.text();
    object = allocate_bytes(vm, kind, bytes.size());
    std::memcpy(jird_bytes(object), bytes.data(), bytes.size());
    in = {};
  } else if (shape == Shape::Fields) {
    const auto kind = in.number<jird_kind>();
    object = in.number() == 1 ? make_object(vm, kind, {JIRD_FALSE})
                              : make_object(vm, kind, {JIRD_FALSE, JIRD_FALSE});
  } else if (shape == Shape::Vector) {
    object = allocate_vector(vm, in.number());
    std::ranges::fill(fields_of(object), JIRD_FALSE);
  } else {
    object = make_pair(vm, JIRD_FALSE, JIRD_FALSE);
  }
  const Datum datum = x_.datums.hold(object);
  interface_.constants[index] = datum;
  catalog_.constant_positions.emplace(datum, Position{&interface_, index});
  return in;
}

void Decoder::read_constant(uint32_t index) {
  std::vector<std::pair<Datum, ByteReader>> unfilled;
  const auto allocate = [&](uint32_t which) {
    const ByteReader fields = allocate_constant(which);
    if (fields.next != nullptr) unfilled.emplace_back(interface_.constants[which].value(), fields);
  };
  for (allocate(index); !unfilled.empty();) {
    auto [object, in] = unfilled.back();
    unfilled.pop_back();
    for (size_t i = 0; i < fields_of(x_.datums[object]).size(); ++i) {
      ByteReader ahead = in;
      const std::optional<Position> part = position(ahead);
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
