// The patterns that compute, choose and loop. Each moves the steps of its parts into a step of its
// own, since copying them at each level would take quadratic time.
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/pattern.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kUnevenAlternatives{
    "uneven-alternatives", "`{}` is not bound by every alternative of this `or` pattern"};

// How many items a list needs for the patterns in `items`, up to the next repeated one.
size_t count_needed(Expander& x, Syntax* items) {
  size_t count = 0;
  for (; items->is_pair() && !is_tail_marker(x, items->car()) && !is_quotation(x, items);
       items = items->cdr()) {
    if (x.store.starts_with(items->cdr(), "...")) break;
    ++count;
  }
  return count;
}

Node* is_longer_than(const Builder& make, Variable* list, size_t count) {
  Variables tails{list};
  for (size_t i = 0; i < count; ++i) tails.push_back(make.variable("tail"));
  Node* test = make.call(PrimId::pair_p, {make.reference(tails.back())});
  for (size_t i = count; i-- > 0;) {
    Node* further =
        make.let({{tails[i + 1], make.call(PrimId::cdr, {make.reference(tails[i])})}}, test);
    test = make.branch(make.call(PrimId::pair_p, {make.reference(tails[i])}), further,
                       make.constant(JIRD_FALSE));
  }
  return test;
}

}  // namespace

PatternCompiler::Part PatternCompiler::compile_apart(Syntax* pattern, Variable* subject) {
  const Environment::Scope scope(x_.environment);
  PatternCompiler inner(x_, nesting_);
  inner.match(pattern, subject);
  Part part{inner.finish(nullptr).steps, {}};
  for (const auto& [id, variable] : inner.bound_) {
    const bool is_latest = x_.environment.find_innermost(id->name())->meaning == Meaning(variable);
    if (is_latest) part.bound.emplace_back(id, variable);
  }
  x_.spend(Work::Expression, part.bound.size());
  return part;
}

// Takes items for as long as they match, but leaves enough for the `following` patterns, and never
// goes back. Returns the rest of the list, or null if there is none to match.
Variable* PatternCompiler::match_repeated(Syntax* pattern, Syntax* following, Variable* subject) {
  const Builder make = x_.at(pattern);
  if (pattern->is_identifier() && following->is_null()) {
    require(pattern, make.call(PrimId::list_p, {make.reference(subject)}));
    if (x_.store.is_spelled(pattern, "_")) return nullptr;
    match(pattern, compute(pattern, make.call(PrimId::list_copy, {make.reference(subject)})));
    return nullptr;
  }
  Variable* item = make.variable("item");
  Part part = compile_apart(pattern, item);
  const size_t needed = count_needed(x_, following);
  for (size_t i = 0; i <= needed; ++i) nesting_.deepen(pattern);

  Variable* loop = make.variable(std::string(kRepetition));
  Variable* rest = make.variable("rest");
  Variables params{rest};
  Nodes initial{make.reference(subject)};
  Nodes again{make.call(PrimId::cdr, {make.reference(rest)})};
  Steps results;
  flush_bindings();
  for (const auto& [id, variable] : part.bound) {
    Variable* reversed = params.emplace_back(x_.new_variable(id));
    initial.push_back(make.constant(JIRD_NULL));
    again.push_back(make.call(PrimId::cons, {make.reference(variable), make.reference(reversed)}));
    results.push_back(
        {x_.new_variable(id), make.call(PrimId::list_reverse, {make.reference(reversed)})});
    bind(id, results.back().variable);
  }
  add(pattern, {[=, steps = std::move(part.steps)](Node* next, MatchLabel&) {
        MatchLabel done(make);
        Node* step = wrap_steps(steps, make.call(make.reference(loop), again), done);
        step = make.let({{item, make.call(PrimId::car, {make.reference(rest)})}}, step);
        step = make.branch(is_longer_than(make, rest, needed), step, done.jump());
        Node* procedure = match_procedure(make, params, done.define(make.let(results, next), step));
        return make.letrec({{loop, procedure}}, make.call(make.reference(loop), initial));
      }});
  return rest;
}

void PatternCompiler::match_test(Syntax* pattern, Variable* subject) {
  const std::vector<Syntax*> parts = pattern->cdr()->items();
  Node* test = expand_test_of(x_, parts[0], subject);
  if (parts.size() <= 2) {
    require(pattern, test);
    if (parts.size() == 2) match(parts[1], subject);
  } else if (parts.size() == 3 && x_.is_keyword(parts[1], kArrow)) {
    Variable* holds = compute(pattern, test);
    require(pattern, x_.at(pattern).reference(holds));
    match(parts[2], holds);
  } else if (parts.size() == 5 && is_tail_marker(x_, parts[1]) && x_.is_keyword(parts[3], kArrow)) {
    require(pattern, test);
    match(parts[4], compute(pattern, expand_call_on(x_, parts[2], subject)));
  } else {
    x_.reject_shape(pattern, "(? predicate [pattern]) or (? predicate [:: filter] => pattern)");
  }
}

void PatternCompiler::match_equal(Syntax* pattern, Variable* subject) {
  const Builder make = x_.at(pattern);
  const Nodes parts = x_.expand_each(pattern->items());
  require(pattern, make.call(parts[0], {make.reference(subject), parts[1]}));
}

void PatternCompiler::match_applied(Syntax* pattern, Variable* subject) {
  const std::vector<Syntax*> parts = pattern->items();
  match(parts[2], compute(pattern, expand_call_on(x_, parts[1], subject)));
}

void PatternCompiler::match_all(Syntax* pattern, Variable* subject) {
  for (Syntax* part : pattern->cdr()->items()) match(part, subject);
}

// Each alternative passes its own variables to the code that follows.
void PatternCompiler::match_any(Syntax* pattern, Variable* subject) {
  const Builder make = x_.at(pattern);
  Variable* join = make.variable(std::string(kAfterAlternatives));
  std::vector<Bound> names;
  std::unordered_map<const Name*, size_t> positions;
  std::vector<MatchClause> alternatives;
  for (Syntax* alternative : pattern->cdr()->items()) {
    Part part = compile_apart(alternative, subject);
    if (alternatives.empty()) {
      names = part.bound;
      for (size_t i = 0; i < names.size(); ++i) positions[names[i].first->name()] = i;
    }
    Nodes args(names.size());
    for (const auto& [id, variable] : part.bound) {
      const auto position = positions.find(id->name());
      if (position == positions.end()) x_.reject(kUnevenAlternatives, id, x_.spelling(id));
      args[position->second] = make.reference(variable);
    }
    for (size_t i = 0; i < args.size(); ++i) {
      if (args[i] == nullptr)
        x_.reject(kUnevenAlternatives, names[i].first, x_.spelling(names[i].first));
    }
    alternatives.push_back(
        {std::move(part.steps), 0, make.call(make.reference(join), std::move(args))});
  }
  Variables params;
  for (const auto& [id, variable] : names) bind(id, params.emplace_back(x_.new_variable(id)));
  add(pattern, {[=, alternatives = std::move(alternatives)](Node* next, MatchLabel& failure) {
        return make.let({{join, match_procedure(make, params, next)}},
                        join_clauses(make, alternatives, failure.jump()));
      }});
}

void PatternCompiler::match_negated(Syntax* pattern, Variable* subject) {
  const Builder make = x_.at(pattern);
  Part part = compile_apart(pattern->cdr()->car(), subject);
  add(pattern, {[=, steps = std::move(part.steps)](Node* next, MatchLabel& failure) {
        MatchLabel differs(make);
        Node* tests = wrap_steps(steps, failure.jump(), differs);
        return differs.define(next, tests);
      }});
}

}  // namespace jird
