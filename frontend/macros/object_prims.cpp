// The primitives that make syntax objects and take them apart.
#include <algorithm>
#include <filesystem>
#include <vector>

#include "frontend/libraries/libraries.h"
#include "frontend/macros/conversion.h"
#include "frontend/macros/syntax_error.h"
#include "frontend/macros/value_tree.h"
#include "runtime/io/paths.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/syntax.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kSyntaxError{"syntax-error", "{}"};

// A place starts as Gambit's does: the position has the line, from 0, below the column.
enum PlaceField : uint8_t { kPlacePath, kPlacePosition, kPlaceSpan, kPlaceFields };
constexpr int kColumnShift = 16;
constexpr int kSpanShift = 30;
static_assert(SourceMap::kMaxBytes < size_t{1} << kSpanShift);

// Empty unless `place` is a syntax object or came from `stx-source`.
Span span_of(const SyntaxValues& values, Value place) {
  if (const Syntax* syntax = values.find(place)) return syntax->span();
  if (!jird_is_vector(place) || jird_vector_size(place) != kPlaceFields) return {};
  const Value packed = jird_vector_items(place)[kPlaceSpan];
  if (!jird_is_fixnum(packed)) return {};
  const auto bits = static_cast<uint64_t>(jird_fixnum_value(packed));
  const uint64_t begin = bits >> kSpanShift;
  const uint64_t end = bits - (begin << kSpanShift);
  if (begin > end || end >= values.x.sources.size()) return {};
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_syntax_object_p(Vm* /*vm*/, Value value) {
  return jird_boolean(jird_is_kind(value, JIRD_SYNTAX));
}

Value jird_identifier_p(Vm* /*vm*/, Value value) { return jird_boolean(is_identifier(value)); }

Value jird_unwrap_syntax(Vm* vm, Value value) {
  if (!jird_is_kind(value, JIRD_SYNTAX)) return value;
  return run_hosted(vm, [&](const SyntaxValues& values) { return values.unwrap(value); });
}

Value jird_stx_e(Vm* vm, Value value) {
  if (!jird_is_kind(value, JIRD_SYNTAX)) return value;
  return run_hosted(vm, [&](const SyntaxValues& values) { return values.unwrap_list(value); });
}

Value jird_stx_list_p(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    return jird_boolean(ValueTree(values, {}).extent(value).is_list);
  });
}

Value jird_stx_length(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    return jird_fixnum(static_cast<int64_t>(ValueTree(values, {}).extent(value).length));
  });
}

Value jird_syntax_to_datum(Vm* vm, Value value) {
  if (!jird_is_kind(value, JIRD_SYNTAX) && !jird_is_pair(value) && !jird_is_vector(value)) {
    return value;
  }
  return run_hosted(vm, [&](const SyntaxValues& values) {
    return values.x.to_datum(to_syntax(values.x, value, {}));
  });
}

Value jird_datum_to_syntax(Vm* vm, Value model, Value datum, Value place) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (model != JIRD_FALSE && !is_identifier(model)) {
      return fail_expected(vm, "an identifier or #f", model);
    }
    const Syntax* id = model == JIRD_FALSE ? values.introduced_identifier() : values.syntax(model);
    Source source = values.here();
    if (const Span span = span_of(values, place)) source.span = span;
    return values.handle(to_syntax(values.x, datum, source, id));
  });
}

Value jird_stx_source(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    const Syntax* syntax = values.find(value);
    if (syntax == nullptr || !syntax->span()) return JIRD_FALSE;
    const Span span = syntax->span();
    const Location at = values.x.sources.locate(span);
    std::error_code ignored;
    const std::string path = std::filesystem::absolute(at.file->path, ignored).lexically_normal();
    const int64_t line = std::min<int64_t>(at.line - 1, (1 << kColumnShift) - 1);
    const Value place = allocate_vector(vm, kPlaceFields);
    Value* fields = jird_vector_items(place);
    fields[kPlacePath] = make_string(vm, path);
    fields[kPlacePosition] = jird_fixnum(int64_t{at.column - 1} << kColumnShift | line);
    fields[kPlaceSpan] = jird_fixnum(int64_t{span.begin} << kSpanShift | span.end);
    return place;
  });
}

Value jird_read_syntax_from_file(Vm* vm, Value path) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    const std::optional<std::string> name = expanded_path(vm, path);
    if (!name) return JIRD_FAILED;
    const FileForms file =
        values.x.libraries.files().read(*name, Dialect::Gerbil, values.here().span);
    std::vector<Value> forms;
    forms.reserve(file.forms.size());
    for (Syntax* form : file.forms) forms.push_back(values.introduce(form));
    return make_list(vm, forms);
  });
}

// It points at the first detail that the user wrote, or else at the form.
Value jird_raise_syntax_error(Vm* vm, Value message, Value forms) {
  return run_hosted(vm, [&](const SyntaxValues& values) -> Value {
    Expander& x = values.x;
    std::string text = jird_is_kind(message, JIRD_STRING)
                           ? string_to_utf8(message)
                           : x.store.describe(values.syntax(message));
    Syntax* form = values.syntax(JIRD_CAR(forms));
    Syntax* culprit = nullptr;
    for (Value rest = JIRD_CDR(forms); rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
      Syntax* detail = values.syntax(JIRD_CAR(rest));
      text += (rest == JIRD_CDR(forms) ? ": " : " ") + x.store.describe(detail);
      if (culprit == nullptr && x.sources.is_user_code(detail->span()) &&
          detail->origin() != values.mark()) {
        culprit = detail;
      }
    }
    if (culprit == nullptr) culprit = form;
    mention_use(values, culprit, x.report(kSyntaxError, culprit, text));
    throw RaisedSyntaxError{message, forms};
  });
}
