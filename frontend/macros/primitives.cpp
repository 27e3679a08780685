// The bodies of runtime/prims/syntax.def.
#include <algorithm>
#include <array>
#include <filesystem>

#include "frontend/macros/conversion.h"
#include "frontend/macros/procedural.h"
#include "frontend/macros/quoted_syntax.h"
#include "frontend/macros/syntax_error.h"
#include "frontend/macros/value_tree.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/syntax.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kSyntaxError{"syntax-error", "{}"};
constexpr SourceError<std::string> kNoMatchingPattern{"no-matching-pattern",
                                                      "no pattern matches `{}`"};

// With its symbols introduced by the running macro.
Syntax* as_syntax(const SyntaxValues& values, Value value) {
  if (Syntax* syntax = values.find(value)) return syntax;
  return to_syntax(values.x, value, values.here(), values.introduced_identifier());
}

template <typename Compare>
Value compare_identifiers(Vm* vm, Value a, Value b, Compare compare) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    const Name* first = values.name(a);
    const Name* second = values.name(b);
    if (first == nullptr || second == nullptr) {
      return fail_expected(vm, "an identifier", first == nullptr ? a : b);
    }
    return jird_boolean(compare(values.x.environment, first, second));
  });
}

// An error in a part of a macro's use should name that use too.
void mention_use(const SyntaxValues& values, const Syntax* culprit, Diagnostic& error) {
  const Mark* mark = values.mark();
  if (mark == nullptr || culprit->origin() != nullptr) return;
  if (culprit->span().begin == mark->use->span().begin || !mark->use->span()) return;
  error.label(mark->use->span(),
              fmt::format("in this use of `{}`", values.x.keyword_of(mark->use)));
}

Value syntax_local_value(Vm* vm, Value id, Value if_keyword, Value otherwise) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (values.name(id) == nullptr) return fail_expected(vm, "an identifier", id);
    Syntax* syntax = as_syntax(values, id);
    const Meaning meaning = values.x.look_up(syntax).meaning;
    if (std::holds_alternative<Broken>(meaning)) throw FormRejected{};
    const auto* macro = std::get_if<const Macro*>(&meaning);
    if (macro == nullptr) {
      return std::holds_alternative<const CoreForm*>(meaning) ? if_keyword : otherwise;
    }
    const auto* procedural = dynamic_cast<const ProceduralMacro*>(*macro);
    return procedural == nullptr ? if_keyword : procedural->value(values.x, syntax);
  });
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
    const Syntax* id =
        model == JIRD_FALSE ? values.introduced_identifier() : as_syntax(values, model);
    Source source = values.here();
    if (const Syntax* located = values.find(place)) source.span = located->span();
    return values.handle(to_syntax(values.x, datum, source, id));
  });
}

Value jird_syntax_position(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    const Syntax* syntax = values.find(value);
    if (syntax == nullptr || !syntax->span()) return JIRD_FALSE;
    const Location at = values.x.sources.locate(syntax->span());
    std::error_code ignored;
    const std::string path = std::filesystem::absolute(at.file->path, ignored).lexically_normal();
    return make_list(
        vm, std::array{make_string(vm, path), jird_fixnum(at.line), jird_fixnum(at.column)});
  });
}

Value jird_bound_identifier_equal_p(Vm* vm, Value a, Value b) {
  return compare_identifiers(vm, a, b, [](Environment&, const Name* first, const Name* second) {
    return first == second;
  });
}

Value jird_free_identifier_equal_p(Vm* vm, Value a, Value b) {
  return compare_identifiers(vm, a, b,
                             [](Environment& names, const Name* first, const Name* second) {
                               return names.same_meaning(first, second, names.here());
                             });
}

Value jird_syntax_local_introduce(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (values.mark() == nullptr) return value;
    return values.handle(flip_mark(values.x, as_syntax(values, value), values.mark()));
  });
}

JIRD_REENTRANT(syntax_local_value, syntax_local_value)

Value jird_expander_phase(Vm* vm) {
  const Module* module = state_of(vm).expander->environment.here().module;
  return jird_fixnum(module == nullptr ? 0 : module->phase);
}

// It points at the first detail that the user wrote, or else at the form.
Value jird_raise_syntax_error(Vm* vm, Value message, Value forms) {
  return run_hosted(vm, [&](const SyntaxValues& values) -> Value {
    Expander& x = values.x;
    std::string text = jird_is_kind(message, JIRD_STRING)
                           ? string_to_utf8(message)
                           : x.store.describe(as_syntax(values, message));
    Syntax* form = as_syntax(values, JIRD_CAR(forms));
    Syntax* culprit = nullptr;
    for (Value rest = JIRD_CDR(forms); rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
      Syntax* detail = as_syntax(values, JIRD_CAR(rest));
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

Value jird_match_syntax(Vm* vm, Value key, Value input, Value index) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    QuotedSyntax& quoted = find_quoted_syntax(values.x, key);
    if (!quoted.patterns) quoted.patterns = compile_patterns(values.x, quoted.syntax);
    const Pattern& pattern = (*quoted.patterns)[jird_fixnum_value(index)];
    std::vector<Value> matches;
    if (!pattern.match(ValueTree(values, quoted.home), input, matches)) return JIRD_FALSE;
    const Value vector = allocate_vector(vm, matches.size());
    std::ranges::copy(matches, jird_vector_items(vector));
    return vector;
  });
}

Value jird_reject_syntax(Vm* vm, Value key, Value input, Value are_guarded) {
  return run_hosted(vm, [&](const SyntaxValues& values) -> Value {
    Expander& x = values.x;
    const std::vector<Syntax*> patterns = find_quoted_syntax(x, key).syntax->cdr()->items();
    Syntax* culprit = as_syntax(values, input);
    if (values.mark() != nullptr && culprit == values.mark()->use) {
      reject_unmatched_use(x, culprit, patterns, are_guarded == JIRD_TRUE);
    }
    Diagnostic& error = x.report(kNoMatchingPattern, culprit, x.store.describe(culprit));
    mention_use(values, culprit, error);
    show_patterns(x, patterns, are_guarded == JIRD_TRUE, error);
    throw FormRejected{};
  });
}

Value jird_fill_template(Vm* vm, Value key, Value matches) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    QuotedSyntax& quoted = find_quoted_syntax(values.x, key);
    if (!quoted.replacement) quoted.replacement = compile_template(values.x, quoted.syntax);
    return quoted.replacement->instantiate(ValueTree(values, quoted.home),
                                           {jird_vector_items(matches), jird_vector_size(matches)});
  });
}

Value jird_quoted_syntax(Vm* vm, Value key) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    Syntax* syntax = find_quoted_syntax(values.x, key).syntax;
    return values.handle(values.mark() == nullptr ? syntax
                                                  : values.x.store.wrap(syntax, values.mark()));
  });
}
