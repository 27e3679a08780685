// The form behind :std/format. It is built in, since a procedural macro would start the evaluator
// in nearly every build.
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/macros/tables.h"
#include "runtime/formats/format_plan.h"

namespace jird {
namespace {

// These are warnings because Gerbil finds them only when the call runs.
constexpr Warning<std::string> kMalformed{"malformed-format", "this format string {}"};
constexpr Warning<size_t, std::string_view, size_t> kWrongCount{
    "format-argument-count", "this format string takes {} {}, but gets {}"};

// (%with-format-plan string (argument ...) (macro operand ...) otherwise) appends the plan of a
// literal string to the macro's operands, if the primitive `%format` can do all that it asks.
ast::Node* expand_with_format_plan(Expander& x, const Form& form) {
  Syntax* text = form[0];
  if (text->kind() != Syntax::Kind::Atom || !jird_is_kind(x.datums[text->atom()], JIRD_STRING)) {
    return x.expand(form[3]);
  }
  const FormatPlan plan = plan_format(x.datums.vm(), x.datums[text->atom()]);
  const size_t wanted = plan.argument_count;
  if (!plan.problem.empty()) {
    x.diagnostics.report(kMalformed, text->span(), plan.problem);
  } else if (wanted != form[1]->length()) {
    x.diagnostics.report(kWrongCount, text->span(), wanted, wanted == 1 ? "argument" : "arguments",
                         form[1]->length());
  } else if (!plan.needs_scheme) {
    const Source source = Source::of(form.syntax);
    std::vector<Syntax*> pieces;
    for (Value rest = plan.pieces; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
      pieces.push_back(x.store.atom(JIRD_CAR(rest), source));
    }
    std::vector<Syntax*> use = x.parse_list(form[2], "a macro and its operands", 1);
    use.push_back(x.store.list(pieces, x.store.null(source), source));
    return x.expand(x.store.list(use, x.store.null(source), source));
  }
  return x.expand(form[3]);
}

constexpr std::array kFormatPlanForms{
    CoreForm{"%with-format-plan", expand_with_format_plan, 4, 4,
             "(%with-format-plan string (argument ...) (macro operand ...) otherwise)"},
};

}  // namespace

CoreForms format_forms() { return kFormatPlanForms; }

}  // namespace jird
