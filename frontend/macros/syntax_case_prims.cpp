// The primitives that `syntax-case`, `syntax` and `quote-syntax` expand to.
#include <algorithm>
#include <vector>

#include "frontend/macros/quoted_syntax.h"
#include "frontend/macros/syntax_error.h"
#include "frontend/macros/value_tree.h"

#define JIRD_ROWS "runtime/prims/syntax.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNoMatchingPattern{"no-matching-pattern",
                                                      "no pattern matches `{}`"};

}  // namespace
}  // namespace jird

using namespace jird;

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
    Syntax* culprit = values.syntax(input);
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
    return values.introduce(find_quoted_syntax(values.x, key).syntax);
  });
}
