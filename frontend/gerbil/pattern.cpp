#include "frontend/gerbil/pattern.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "frontend/classes/class_pattern.h"
#include "frontend/gerbil/forms.h"
#include "frontend/macros/conversion.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kNotPattern{
    "not-a-pattern", "`{}` is not a class, a match macro or a kind of pattern"};
constexpr SourceError<> kStrayEllipsis{"not-a-pattern", "`...` must follow a pattern in a list"};

}  // namespace

struct PatternCompiler::Operator {
  std::string_view name;
  Matcher matcher;
  size_t min_operands = 0;
  size_t max_operands = kMany;
  std::string_view usage = {};  // empty if the operands may be anything
};

const PatternCompiler::Operator* PatternCompiler::find_operator(Expander& x, Syntax* head) {
  using P = PatternCompiler;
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
    if (x_.store.is_spelled(pattern, "...")) x_.reject(kStrayEllipsis, pattern);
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

}  // namespace jird
