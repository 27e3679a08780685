// Syntax objects, names and marks. All three may chain without a bound, so nothing here recurses on
// them.
#include <map>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"

namespace jird::interface {
namespace {

// Marks copy what they are pushed through, so shared syntax may grow without a bound here.
constexpr size_t kMaxSyntaxObjects = 4'000'000;

// A syntax object is a program for a stack: its parts come first, and then it does.
enum class Op : uint8_t {
  Null,  // these six are in the order of `Syntax::Kind`
  Pair,
  Vector,
  Identifier,
  Atom,
  Cycle,
  Again,  // an earlier object
  End,    // the result is the lowest on the stack; above it lie the data of its labels
};

}  // namespace

// No scope of its module is open any longer.
void Encoder::context(Context context) { module(context.module); }

Context Decoder::context(ByteReader& in) { return {&module(in), 0}; }

void Encoder::mark(const Mark* mark) {
  if (mark == nullptr) {
    position(std::nullopt);
  } else {
    position(place(mark, Table::Marks, interface_.marks, &Encoder::mark_record));
  }
}

const Mark* Decoder::mark(ByteReader& in) {
  const std::optional<Position> found = position(in, &Interface::marks);
  if (!found) return nullptr;
  const auto [owner, index] = *found;
  if (owner->marks[index] == nullptr) owner->decoder->read_mark(index);
  return owner->marks[index];
}

// Of the use, only what a message shows.
void Encoder::mark_record(const Mark& mark) {
  Syntax* use = mark.use;
  this->mark(use->origin());
  span(use->span());
  Syntax* head = use->is_pair() ? use->car() : use;
  constant(head->is_identifier() ? x_.datums[head->name()->symbol] : JIRD_FALSE);
  out_.number(use->is_pair());
  context(mark.definition);
  out_.number(mark.hides_template);
  phase(mark.shift);
}

void Decoder::read_mark(uint32_t index) {
  const Level level(*this);
  std::vector<uint32_t> unread{index};
  for (;;) {
    ByteReader in = record(Table::Marks, unread.back());
    in.require(unread.size() <= count(Table::Marks));
    const std::optional<Position> origin = position(in, &Interface::marks);
    if (!origin || origin->owner != &interface_ || interface_.marks[origin->index] != nullptr)
      break;
    unread.push_back(origin->index);
  }
  for (; !unread.empty(); unread.pop_back()) {
    ByteReader in = record(Table::Marks, unread.back());
    const Mark* origin = mark(in);
    const Source source{span(in), origin};
    Syntax* use = x_.store.atom(constant(in), source);
    if (in.number<bool>()) use = x_.store.pair(use, x_.store.null(source), source);
    const Context definition = context(in);
    const bool hides_template = in.number<bool>();
    enter(interface_.marks, unread.back(),
          x_.store.new_mark(definition, use, hides_template, phase(in)));
  }
}

// A record is 0 and a symbol, or else the unmarked name, from 1, and a mark.
uint32_t Encoder::name(const Name* name) {
  if (const auto known = name_indexes_.find(name); known != name_indexes_.end()) {
    return known->second;
  }
  return name_indexes_[name] = add_record(Table::Names, [this, name] {
           if (name->mark == nullptr) {
             out_.number(0);
             constant(x_.datums[name->symbol]);
           } else {
             out_.number(this->name(name->unmarked) + 1);
             mark(name->mark);
           }
         });
}

const Name* Decoder::name(uint32_t index) {
  records_.require(index < names_.size());
  std::vector<uint32_t> unread;
  for (uint32_t next = index + 1; next != 0 && names_[next - 1] == nullptr;) {
    records_.require(unread.size() < names_.size());
    unread.push_back(next - 1);
    next = record(Table::Names, next - 1).below(names_.size() + 1);
  }
  for (; !unread.empty(); unread.pop_back()) {
    ByteReader in = record(Table::Names, unread.back());
    if (const uint32_t unmarked = in.number(); unmarked == 0) {
      const Value symbol = constant(in);
      in.require(jird_is_kind(symbol, JIRD_SYMBOL));
      names_[unread.back()] = x_.store.name(x_.datums.hold(symbol));
    } else {
      const Mark* latest = mark(in);
      in.require(latest != nullptr);
      names_[unread.back()] = x_.store.add_mark(names_[unmarked - 1], latest);
    }
  }
  return names_[index];
}

void Encoder::syntax(Syntax* root) {
  std::unordered_map<const Syntax*, uint32_t> written;
  std::map<uint32_t, uint32_t> labels;
  // Each with whether its parts are written.
  std::vector<std::pair<Syntax*, bool>> pending;
  if (root != nullptr) pending.emplace_back(root, false);
  std::vector<uint32_t> referred_labels;
  while (!pending.empty()) {
    const auto [next, has_parts_written] = pending.back();
    pending.pop_back();
    if (const auto again = written.find(next); again != written.end()) {
      out_.number(Op::Again);
      out_.number(again->second);
    } else if (!has_parts_written && (next->is_pair() || next->is_vector())) {
      pending.emplace_back(next, true);
      if (next->is_pair()) pending.emplace_back(next->cdr(), false);
      pending.emplace_back(next->is_pair() ? next->car() : next->elements(), false);
    } else {
      if (++syntax_count_ > kMaxSyntaxObjects) throw Unsaveable("its macros are too large");
      written.emplace(next, written.size());
      out_.number(next->kind());
      span(next->span());
      mark(next->origin());
      const uint32_t label = next->label();
      const bool is_new_label = label != 0 && labels.emplace(label, labels.size() + 1).second;
      out_.number(label == 0 ? 0 : labels.at(label));
      if (next->is_identifier()) out_.number(name(next->name()));
      if (next->kind() == Syntax::Kind::Atom) constant(x_.datums[next->atom()]);
      if (next->kind() == Syntax::Kind::Cycle && is_new_label) referred_labels.push_back(label);
    }
    // The datum that a cycle leads back to may lie outside `root`.
    if (pending.empty() && !referred_labels.empty()) {
      pending.emplace_back(x_.store.labelled(referred_labels.back()), false);
      referred_labels.pop_back();
    }
  }
  out_.number(Op::End);
}

Syntax* Decoder::syntax(ByteReader& in) {
  SyntaxStore& store = x_.store;
  std::vector<Syntax*> made;
  std::vector<Syntax*> stack;
  std::vector<uint32_t> labels{0};
  const auto pop = [&] {
    in.require(!stack.empty());
    Syntax* top = stack.back();
    stack.pop_back();
    return top;
  };
  for (Op op = in.up_to(Op::End); op != Op::End; op = in.up_to(Op::End)) {
    if (op == Op::Again) {
      stack.push_back(made[in.below(made.size())]);
      continue;
    }
    const Source source{span(in), mark(in)};
    const uint32_t label = in.below(labels.size() + 1);
    in.require(label != 0 || op != Op::Cycle);
    if (label == labels.size()) labels.push_back(store.new_label());
    Syntax* next = nullptr;
    if (op == Op::Pair) {
      Syntax* cdr = pop();
      next = store.pair(pop(), cdr, source);
    } else if (op == Op::Vector) {
      next = store.vector(pop(), source);
      in.require(next->elements()->is_list());
    } else if (op == Op::Identifier) {
      next = store.identifier(name(in.number()), source);
    } else if (op == Op::Atom) {
      next = store.atom(constant(in), source);
    } else {
      next = op == Op::Null ? store.null(source) : store.refer_to_label(labels[label], source.span);
    }
    if (label != 0 && op != Op::Cycle) store.define_label(labels[label], next);
    made.push_back(next);
    stack.push_back(next);
  }
  for (size_t i = 1; i < labels.size(); ++i) in.require(store.labelled(labels[i]) != nullptr);
  return stack.empty() ? nullptr : stack.front();
}

}  // namespace jird::interface
