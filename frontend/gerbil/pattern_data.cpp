// The patterns that take data apart.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/classes/class_pattern.h"
#include "frontend/expand/forms/conditional.h"
#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/pattern.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

bool is_ellipsis(Expander& x, const Syntax* syntax) { return x.store.is_spelled(syntax, "..."); }

}  // namespace

void PatternCompiler::match_literal(Syntax* datum, Variable* subject) {
  // As a `not`, it tells the later clauses that a nullable subject is not #f.
  if (literal_of(x_, datum) == JIRD_FALSE) {
    require_type(datum, PrimId::is_false, subject);
    return;
  }
  Node* test = equals_datum(x_, subject, datum);
  const Datum literal =
      std::get<ast::Constant>(std::get<ast::Call>(test->form).args[1]->form).datum;
  require(datum, test, {Key::Kind::Literal, subject, static_cast<uint64_t>(literal)});
}

void PatternCompiler::match_field(Syntax* pattern, PrimId accessor, Variable* subject,
                                  Matcher matcher) {
  (this->*matcher)(pattern, select(pattern, accessor, subject));
}

bool PatternCompiler::match_instance(Syntax* pattern, Variable* subject) {
  const std::optional<ClassPattern> instance = parse_class_pattern(x_, pattern);
  if (!instance) return false;
  const auto type = reinterpret_cast<uintptr_t>(instance->info);
  require(pattern, instance->test(x_, subject), {Key::Kind::Instance, subject, type});
  for (const ClassPattern::Part& part : instance->parts) {
    if (x_.store.is_spelled(part.pattern, "_")) continue;
    const Key key{Key::Kind::Slot, subject, type, part.slot};
    match(part.pattern, compute(part.pattern, instance->read(x_, subject, part), key));
  }
  return true;
}

void PatternCompiler::match_items(Syntax* items, Variable* subject) {
  while (items->is_pair() && !is_quotation(x_, items)) {
    Syntax* item = items->car();
    items = items->cdr();
    if (is_tail_marker(x_, item) && items->is_list() && items->length() == 1) {
      items = items->car();
      break;
    }
    if (items->is_pair() && is_ellipsis(x_, items->car())) {
      items = items->cdr();
      subject = match_repeated(item, items, subject);
      if (subject == nullptr) return;
    } else {
      require_type(item, PrimId::pair_p, subject);
      match_field(item, PrimId::car, subject);
      subject = select(item, PrimId::cdr, subject);
    }
  }
  match(items, subject);
}

void PatternCompiler::match_elements(Syntax* items, Variable* subject, Matcher matcher) {
  const Builder make = x_.at(items);
  require_type(items, PrimId::vector_p, subject);
  Variable* length = select(items, PrimId::vector_length, subject);
  const std::vector<Syntax*> elements = items->items();
  const bool is_template = matcher != &PatternCompiler::match;
  const auto is_open = [&](Syntax* item) {
    return is_template ? x_.store.starts_with(item, "unquote-splicing") : is_ellipsis(x_, item);
  };
  if (!items->is_list() || std::ranges::any_of(elements, is_open)) {
    Variable* list = compute(
        items,
        make.call(PrimId::vector_to_list, {make.reference(subject), make.constant(jird_fixnum(0)),
                                           make.reference(length)}));
    (this->*(is_template ? matcher : &PatternCompiler::match_items))(items, list);
    return;
  }
  const auto number = [&](size_t n) { return make.constant(jird_fixnum(static_cast<int64_t>(n))); };
  require(items, make.call(PrimId::eq_p, {make.reference(length), number(elements.size())}),
          {Key::Kind::Length, length, elements.size()});
  for (size_t i = 0; i < elements.size(); ++i) {
    Node* element = make.call(PrimId::vector_ref, {make.reference(subject), number(i)});
    const Key key{Key::Kind::Primitive, subject, static_cast<uint64_t>(PrimId::vector_ref), i};
    (this->*matcher)(elements[i], compute(elements[i], element, key));
  }
}

// All is literal but `,pattern`, and `,@pattern` as the last item of a list.
void PatternCompiler::match_template(Syntax* datum, Variable* subject) {
  nesting_.deepen(datum);
  const auto is_form = [&](Syntax* syntax, std::string_view head) {
    return syntax->is_list() && syntax->length() == 2 && x_.store.starts_with(syntax, head);
  };
  for (; datum->is_pair() && !is_form(datum, "unquote"); datum = datum->cdr()) {
    Syntax* item = datum->car();
    if (is_form(item, "unquote-splicing")) {
      if (!datum->cdr()->is_null()) x_.reject_shape(datum->cdr(), "the end of the list after `,@`");
      match(item->cdr()->car(), subject);
      return;
    }
    require_type(item, PrimId::pair_p, subject);
    match_field(item, PrimId::car, subject, &PatternCompiler::match_template);
    subject = select(item, PrimId::cdr, subject);
  }
  if (datum->is_pair()) {
    match(datum->cdr()->car(), subject);
  } else if (datum->is_vector()) {
    match_elements(datum->elements(), subject, &PatternCompiler::match_template);
  } else {
    match_literal(datum, subject);
  }
}

void PatternCompiler::match_brackets(Syntax* pattern, Variable* subject) {
  match_items(pattern->cdr(), subject);
}

void PatternCompiler::match_pairs(Syntax* pattern, Variable* subject) {
  Syntax* rest = pattern->cdr();
  for (; rest->length() > 1; rest = rest->cdr()) {
    require_type(pattern, PrimId::pair_p, subject);
    match_field(rest->car(), PrimId::car, subject);
    subject = select(pattern, PrimId::cdr, subject);
  }
  match(rest->car(), subject);
}

void PatternCompiler::match_content(Syntax* pattern, Variable* subject) {
  require_type(pattern, find_prim("box?").value(), subject);
  match_field(pattern, find_prim("unbox").value(), subject);
}

void PatternCompiler::match_box(Syntax* pattern, Variable* subject) {
  match_content(pattern->cdr()->car(), subject);
}

void PatternCompiler::match_vector(Syntax* pattern, Variable* subject) {
  match_elements(pattern->cdr(), subject, &PatternCompiler::match);
}

void PatternCompiler::match_values(Syntax* pattern, Variable* subject) {
  if (pattern->is_list() && pattern->length() == 2) {
    match(pattern->cdr()->car(), subject);
    return;
  }
  const Builder make = x_.at(pattern);
  Variable* all = make.variable("values");
  Node* as_list = make.lambda({all}, true, make.reference(all));
  match_items(
      pattern->cdr(),
      compute(pattern, make.call(PrimId::apply_values, {as_list, make.reference(subject)}),
              {Key::Kind::Primitive, subject, static_cast<uint64_t>(PrimId::apply_values)}));
}

void PatternCompiler::match_quote(Syntax* pattern, Variable* subject) {
  match_literal(pattern->cdr()->car(), subject);
}

void PatternCompiler::match_quasiquote(Syntax* pattern, Variable* subject) {
  match_template(pattern->cdr()->car(), subject);
}

}  // namespace jird
