// Words a primitive's type error as Gambit does:
//   (Argument 1) NUMBER expected
//   (+ "one" ...)
#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "runtime/classes/exceptions.h"
#include "runtime/io/printer.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

constexpr size_t kCulpritBytes = 400;

struct TypeName {
  std::string_view description;
  std::string_view name;
};

constexpr auto kTypeNames = std::to_array<TypeName>({
    {"a real number", "REAL"},
    {"an exact integer", "Exact INTEGER"},
    {"a small exact integer", "FIXNUM"},
    {"an inexact real number", "FLONUM"},
    {"a bytevector", "U8VECTOR"},
});

// A short name is in capitals, and a longer description only starts with one.
std::string name_for(std::string_view description) {
  const auto* known = std::ranges::find(kTypeNames, description, &TypeName::description);
  if (known != kTypeNames.end()) return std::string(known->name);
  if (description.starts_with("a ") || description.starts_with("an ")) {
    description.remove_prefix(description.find(' ') + 1);
  }
  std::string name(description);
  const auto end = std::ranges::count(name, ' ') <= 1 ? name.end() : name.begin() + 1;
  std::transform(name.begin(), end, name.begin(),
                 [](uint8_t c) { return static_cast<char>(jird_ascii_upper(c)); });
  return name;
}

std::string expression_for(Vm* vm, Value v, Value numbering) {
  const bool needs_quote = jird_is_pair(v) || v == JIRD_NULL || jird_is_kind(v, JIRD_SYMBOL) ||
                           jird_is_vector(v) || jird_is_record(v) || jird_is_procedure(v);
  return (needs_quote ? "'" : "") +
         print_to_string(vm, v, PrintStyle::Write, kCulpritBytes, gerbil_notation(numbering));
}

}  // namespace

Value jird_describe_type_error(Vm* vm, Value raised, Value numbering) {
  constexpr std::string_view kAfterName = ": expected ";
  constexpr std::string_view kEnding = ", but got";
  const Value failure = failure_of(vm, raised);
  if (failure == JIRD_FALSE) return JIRD_FALSE;
  const Value* fields = jird_fields(failure);
  if (fields[kErrorKind] != jird_fixnum(static_cast<int>(ErrorKind::Type)) ||
      !jird_is_pair(fields[kErrorIrritants])) {
    return JIRD_FALSE;
  }
  const std::string message = string_to_utf8(fields[kErrorMessage]);
  const size_t name_size = message.find(kAfterName);
  if (name_size == std::string::npos || !message.ends_with(kEnding)) return JIRD_FALSE;
  std::string_view description = std::string_view(message).substr(name_size + kAfterName.size());
  description.remove_suffix(std::min(description.size(), kEnding.size()));

  const Value place = fields[kErrorCode];
  const bool is_placed = jird_is_pair(place);
  std::string text;
  if (is_placed) text = "(Argument " + std::to_string(to_size(JIRD_CAR(place))) + ") ";
  text += name_for(description) + " expected\n(" + message.substr(0, name_size);
  text += is_placed && JIRD_CAR(place) == from_size(1) ? " " : " ... ";
  text += expression_for(vm, JIRD_CAR(fields[kErrorIrritants]), numbering);
  text += is_placed && JIRD_CAR(place) == JIRD_CDR(place) ? ")" : " ...)";
  return make_string(vm, text);
}
