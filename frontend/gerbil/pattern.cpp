#include "frontend/gerbil/pattern.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/classes/class_pattern.h"
#include "frontend/expand/forms/conditional.h"
#include "frontend/gerbil/forms.h"
#include "frontend/macros/conversion.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kNotPattern{
    "not-a-pattern", "`{}` is not a class, a match macro or a kind of pattern"};
constexpr SourceError<> kStrayEllipsis{"not-a-pattern", "`...` must follow a pattern in a list"};

bool is_ellipsis(Expander& x, const Syntax* syntax) { return x.store.is_spelled(syntax, "..."); }

}  // namespace

struct PatternCompiler::Operator {
  std::string_view name;
  Matcher matcher;
  size_t min_operands = 0;
  size_t max_operands = CoreForm::kMany;
  std::string_view usage = {};  // empty if the operands may be anything
};

const PatternCompiler::Operator* PatternCompiler::find_operator(Expander& x, Syntax* head) {
  using P = PatternCompiler;
  constexpr size_t kMany = CoreForm::kMany;
  static constexpr std::array kOperators{
      Operator{"@list", &P::match_brackets},
      Operator{"?", &P::match_test, 1, 5, "(? predicate [pattern])"},
      Operator{"quote", &P::match_quote, 1, 1, "(quote datum)"},
      Operator{"quasiquote", &P::match_quasiquote, 1, 1, "(quasiquote template)"},
      Operator{"and", &P::match_all, 0, kMany, "(and pattern ...)"},
      Operator{"or", &P::match_any, 0, kMany, "(or pattern ...)"},
      Operator{"not", &P::match_negated, 1, 1, "(not pattern)"},
      Operator{"cons", &P::match_pairs, 2, 2, "(cons pattern pattern)"},
      Operator{"cons*", &P::match_pairs, 2, kMany, "(cons* pattern pattern ...)"},
      Operator{"box", &P::match_box, 1, 1, "(box pattern)"},
      Operator{"vector", &P::match_vector},
      Operator{"values", &P::match_values},
      Operator{"eq?", &P::match_equal, 1, 1, "(eq? expression)"},
      Operator{"eqv?", &P::match_equal, 1, 1, "(eqv? expression)"},
      Operator{"equal?", &P::match_equal, 1, 1, "(equal? expression)"},
      Operator{"apply", &P::match_applied, 2, 2, "(apply procedure pattern)"},
  };
  const auto* found = std::ranges::find(kOperators, x.spelling(head), &Operator::name);
  return found == kOperators.end() ? nullptr : found;
}

bool PatternCompiler::is_pattern(Expander& x, Syntax* syntax) {
  if (!syntax->is_pair()) return true;
  if (!syntax->car()->is_identifier()) return false;
  if (find_operator(x, syntax->car()) != nullptr) return true;
  const Meaning meaning = x.look_up(syntax->car()).meaning;
  const auto* macro = std::get_if<const Macro*>(&meaning);
  return macro != nullptr && ((*macro)->in_role(x, MacroRole::Pattern) != nullptr ||
                              parse_class_pattern(x, syntax).has_value());
}

void PatternCompiler::match(Syntax* pattern, Variable* subject) {
  nesting_.deepen(pattern);
  x_.spend(Work::Expression);
  if (pattern->is_identifier()) {
    if (is_ellipsis(x_, pattern)) x_.reject(kStrayEllipsis, pattern);
    if (x_.store.is_spelled(pattern, "_")) return;
    Variable* variable = x_.new_variable(pattern);
    unbound_.push_back({variable, x_.at(pattern).reference(subject)});
    bind(pattern, variable);
  } else if (pattern->is_vector()) {
    match_elements(pattern->elements(), subject, &PatternCompiler::match);
  } else if (pattern->kind() == Syntax::Kind::Cycle ||
             (pattern->is_pair() && !pattern->car()->is_identifier())) {
    x_.reject_shape(pattern, "a pattern; that of a list is written in brackets");
  } else if (const Value box = literal_of(x_, pattern); jird_is_kind(box, JIRD_BOX)) {
    match_content(to_syntax(x_, jird_fields(box)[0], Source::of(pattern)), subject);
  } else if (!pattern->is_pair()) {
    match_literal(pattern, subject);
  } else if (match_instance(pattern, subject)) {
    return;
  } else if (Syntax* expanded = x_.expand_as(MacroRole::Pattern, pattern->car(), pattern)) {
    match(expanded, subject);
  } else if (const Operator* kind = find_operator(x_, pattern->car())) {
    if (!kind->usage.empty()) {
      const size_t count = pattern->length() - 1;
      if (!pattern->is_list() || count < kind->min_operands || count > kind->max_operands) {
        x_.reject_shape(pattern, kind->usage);
      }
    }
    (this->*kind->matcher)(pattern, subject);
  } else {
    x_.report(kNotPattern, pattern->car(), x_.spelling(pattern->car()))
        .note("the pattern of a list is written in brackets, as in [a b]");
    throw FormRejected{};
  }
}

MatchClause PatternCompiler::finish(Node* body) {
  flush_bindings();
  return {std::move(steps_), shared_count_, body};
}

// Steps.

void PatternCompiler::add(const Syntax* where, MatchStep step) {
  x_.spend(Work::Expression);
  if (step.key.kind == Key::Kind::Unique) {
    flush_bindings();
  } else if (previous_ != nullptr && shared_count_ == steps_.size() &&
             shared_count_ < previous_->size() && (*previous_)[shared_count_].key == step.key) {
    steps_.push_back((*previous_)[shared_count_++]);
    return;
  }
  nesting_.deepen(where);
  steps_.push_back(std::move(step));
}

void PatternCompiler::require(const Syntax* where, Node* test, Key key) {
  add(where, {[make = x_.at(where), test](Node* next, MatchLabel& failure) {
                return make.branch(test, next, failure.jump());
              },
              key});
}

Variable* PatternCompiler::compute(const Syntax* where, Node* value, Key key) {
  const Builder make = x_.at(where);
  Variable* result = make.variable("part");
  add(where,
      {[=](Node* next, MatchLabel&) { return make.let({{result, value}}, next); }, key, result});
  return steps_.back().result;
}

void PatternCompiler::require_type(const Syntax* where, PrimId predicate, Variable* subject) {
  const Builder make = x_.at(where);
  require(where, make.call(predicate, {make.reference(subject)}),
          {Key::Kind::Primitive, subject, static_cast<uint64_t>(predicate)});
}

Variable* PatternCompiler::select(const Syntax* where, PrimId accessor, Variable* subject) {
  const Builder make = x_.at(where);
  return compute(where, make.call(accessor, {make.reference(subject)}),
                 {Key::Kind::Primitive, subject, static_cast<uint64_t>(accessor)});
}

// As in Gerbil, a name may come twice, and the later one counts.
void PatternCompiler::bind(Syntax* id, Variable* variable) {
  x_.environment.bind(id->name(), {variable, id->span()});
  bound_.emplace_back(id, variable);
}

void PatternCompiler::flush_bindings() {
  if (unbound_.empty()) return;
  const Builder make(x_.nodes, x_.datums, unbound_[0].value->span);
  steps_.push_back({[make, bindings = std::exchange(unbound_, {})](Node* next, MatchLabel&) {
    return make.let(bindings, next);
  }});
}

// Data.

void PatternCompiler::match_literal(Syntax* datum, Variable* subject) {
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
