#include "frontend/macros/syntax_values.h"

#include <bit>
#include <utility>
#include <vector>

#include "frontend/macros/conversion.h"
#include "runtime/state.h"

namespace jird {
namespace {

// Two addresses, which the collector takes for fixnums, and that of `datum_to_print` as a fixnum.
enum HandleField : uint8_t { kHandleSyntax, kHandleMark, kHandlePrinter };

// The printer is part of the runtime, which knows nothing of the expander.
Value datum_to_print(Vm* vm, Value handle) {
  size_t fuel = 100'000;
  const Value datum = state_of(vm).expander->store.to_value(
      std::bit_cast<Syntax*>(jird_fields(handle)[kHandleSyntax]), fuel);
  return datum == JIRD_FAILED ? intern(vm, "...") : datum;
}

struct Running {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  const Mark* mark = nullptr;
};

}  // namespace

bool is_identifier(Value value) {
  if (!jird_is_kind(value, JIRD_SYNTAX)) return jird_is_kind(value, JIRD_SYMBOL);
  return std::bit_cast<Syntax*>(jird_fields(value)[kHandleSyntax])->is_identifier();
}

SyntaxValues::SyntaxValues(Expander& x) : x(x), mark_(x.state<Running>().mark) {}

Source SyntaxValues::here() const {
  return mark_ == nullptr ? Source{} : Source{mark_->use->span(), mark_};
}

Value SyntaxValues::handle(Syntax* syntax) const {
  x.store.keep_scratch();
  return make_object(x.datums.vm(), JIRD_SYNTAX,
                     {std::bit_cast<Value>(syntax), std::bit_cast<Value>(mark_),
                      jird_fixnum(std::bit_cast<int64_t>(&datum_to_print))});
}

Value SyntaxValues::introduce(Syntax* syntax) const {
  return handle(mark_ == nullptr ? syntax : x.store.wrap(syntax, mark_));
}

Syntax* SyntaxValues::syntax(Value value) const {
  Syntax* found = find(value);
  return found != nullptr ? found : to_syntax(x, value, here(), introduced_identifier());
}

Syntax* SyntaxValues::find(Value value) const {
  if (!jird_is_kind(value, JIRD_SYNTAX)) return nullptr;
  Value* fields = jird_fields(value);
  auto* syntax = std::bit_cast<Syntax*>(fields[kHandleSyntax]);
  const auto* maker = std::bit_cast<const Mark*>(fields[kHandleMark]);
  if (maker == mark_) return syntax;
  for (const Mark* mark : {maker, mark_}) {
    if (mark != nullptr) syntax = flip_mark(x, syntax, mark);
  }
  fields[kHandleSyntax] = std::bit_cast<Value>(syntax);
  fields[kHandleMark] = std::bit_cast<Value>(mark_);
  return syntax;
}

const Name* SyntaxValues::name(Value value) const {
  if (jird_is_kind(value, JIRD_SYMBOL)) {
    const Name* plain = x.store.name(x.datums.hold(value));
    return mark_ == nullptr ? plain : x.store.add_mark(plain, mark_);
  }
  const Syntax* syntax = find(value);
  return syntax != nullptr && syntax->is_identifier() ? syntax->name() : nullptr;
}

const Syntax* SyntaxValues::introduced_identifier() const {
  return x.store.identifier(name(intern(x.datums.vm(), "_")), here());
}

Value SyntaxValues::unwrap(Value value) const {
  Syntax* syntax = find(value);
  if (syntax == nullptr) return value;
  Vm* vm = x.datums.vm();
  switch (syntax->kind()) {
    case Syntax::Kind::Null:
      return JIRD_NULL;
    case Syntax::Kind::Pair:
      return make_pair(vm, handle(syntax->car()),
                       syntax->cdr()->is_null() ? JIRD_NULL : handle(syntax->cdr()));
    case Syntax::Kind::Vector: {
      const std::vector<Syntax*> items = syntax->elements()->items();
      const Value vector = allocate_vector(vm, items.size());
      for (size_t i = 0; i < items.size(); ++i) jird_vector_items(vector)[i] = handle(items[i]);
      return vector;
    }
    case Syntax::Kind::Identifier:
      return x.datums[syntax->name()->symbol];
    case Syntax::Kind::Atom:
      return x.datums[syntax->atom()];
    case Syntax::Kind::Cycle:
      break;
  }
  return value;
}

Value SyntaxValues::unwrap_list(Value value) const {
  Syntax* rest = find(value);
  if (rest == nullptr || !rest->is_pair()) return unwrap(value);
  std::vector<Value> items;
  items.reserve(rest->length());
  for (; rest->is_pair(); rest = rest->cdr()) items.push_back(handle(rest->car()));
  return make_list(x.datums.vm(), items, rest->is_null() ? JIRD_NULL : handle(rest));
}

RunningMacro::RunningMacro(Expander& x, const Mark* mark)
    : current_(x.state<Running>().mark), outer_(std::exchange(current_, mark)) {}

Syntax* flip_mark(Expander& x, Syntax* syntax, const Mark* mark) {
  const Expander::Nesting nesting(x, syntax);
  x.spend(Work::Syntax, 2);
  const Source source = Source::of(syntax);
  if (syntax->is_identifier()) {
    const Name* name = syntax->name();
    return x.store.identifier(name->mark == mark ? name->unmarked : x.store.add_mark(name, mark),
                              source);
  }
  if (syntax->is_vector()) return x.store.vector(flip_mark(x, syntax->elements(), mark), source);
  if (!syntax->is_pair()) return syntax;
  std::vector<Syntax*> items = syntax->items();
  for (Syntax*& item : items) item = flip_mark(x, item, mark);
  return x.store.list(items, flip_mark(x, syntax->tail(), mark), source);
}

}  // namespace jird
