#include "frontend/syntax.h"

#include <utility>

#include "runtime/io/printer.h"

namespace jird {

namespace {

uint64_t key_of(const Name* name, const Mark* mark) { return uint64_t{name->id} << 32 | mark->id; }

}  // namespace

void Syntax::push_mark() {
  if (!is_scratch_) origin_->store->keep_scratch();
  first_ = origin_->store->wrap(first_, origin_);
  if (is_pair()) rest_ = origin_->store->wrap(rest_, origin_);
  is_wrapped_ = false;
}

std::vector<Syntax*> Syntax::items() {
  std::vector<Syntax*> items;
  items.reserve(length_);
  for (Syntax* rest = this; rest->is_pair(); rest = rest->cdr()) items.push_back(rest->car());
  return items;
}

Syntax* Syntax::tail() {
  Syntax* rest = this;
  while (rest->is_pair()) rest = rest->cdr();
  return rest;
}

const Name* SyntaxStore::name(Datum symbol) {
  const auto index = static_cast<size_t>(symbol);
  if (index >= plain_names_.size()) plain_names_.resize(index + 1);
  if (plain_names_[index] == nullptr) {
    names_.push_back({static_cast<uint32_t>(names_.size()), symbol, 0, nullptr, nullptr});
    plain_names_[index] = &names_.back();
    keep_scratch();
  }
  return plain_names_[index];
}

const Name* SyntaxStore::add_mark(const Name* name, const Mark* mark) {
  const Name*& marked = marked_names_[key_of(name, mark)];
  if (marked == nullptr) {
    names_.push_back(
        {static_cast<uint32_t>(names_.size()), name->symbol, name->mark_count + 1, mark, name});
    marked = &names_.back();
  }
  return marked;
}

bool SyntaxStore::is_spelled(const Syntax* syntax, std::string_view spelling) {
  return syntax->is_identifier() && syntax->name()->symbol == datums_.symbol(spelling);
}

bool SyntaxStore::starts_with(Syntax* syntax, std::string_view spelling) {
  return syntax->is_pair() && is_spelled(syntax->car(), spelling);
}

Syntax* SyntaxStore::make(Syntax::Kind kind, Source source) {
  Syntax& made = objects_.emplace_back();
  made.is_scratch_ = before_scratch_.has_value();
  made.kind_ = kind;
  made.span_ = source.span;
  made.origin_ = source.origin;
  return &made;
}

Syntax* SyntaxStore::atom(Value value, Source source) {
  const bool is_symbol = jird_is_kind(value, JIRD_SYMBOL);
  Syntax* made = make(is_symbol ? Syntax::Kind::Identifier : Syntax::Kind::Atom, source);
  if (is_symbol) {
    made->name_ = name(datums_.hold(value));
  } else {
    made->atom_ = datums_.hold(value);
  }
  return made;
}

Syntax* SyntaxStore::null(Source source) {
  Syntax* made = make(Syntax::Kind::Null, source);
  made->is_list_ = true;
  return made;
}

Syntax* SyntaxStore::pair(Syntax* car, Syntax* cdr, Source source) {
  Syntax* made = make(Syntax::Kind::Pair, source);
  made->first_ = car;
  made->rest_ = cdr;
  made->is_list_ = cdr->is_list_;
  made->length_ = cdr->length_ + 1;
  return made;
}

Syntax* SyntaxStore::list(SyntaxList items, Syntax* tail, Source source) {
  for (size_t i = items.size(); i-- > 0;) tail = pair(items[i], tail, source);
  return tail;
}

Syntax* SyntaxStore::vector(Syntax* elements, Source source) {
  Syntax* made = make(Syntax::Kind::Vector, source);
  made->first_ = elements;
  return made;
}

Syntax* SyntaxStore::identifier(const Name* name, Source source) {
  Syntax* made = make(Syntax::Kind::Identifier, source);
  made->name_ = name;
  return made;
}

const Name* SyntaxStore::name_like(const Name* model, Datum symbol) {
  std::vector<const Mark*> marks;
  for (; model->mark != nullptr; model = model->unmarked) marks.push_back(model->mark);
  const Name* marked = name(symbol);
  for (; !marks.empty(); marks.pop_back()) marked = add_mark(marked, marks.back());
  return marked;
}

Syntax* SyntaxStore::identifier_like(const Syntax* model, Datum symbol) {
  return identifier(name_like(model->name(), symbol), Source::of(model));
}

const Mark* SyntaxStore::new_mark(Context definition, Syntax* use, bool hides_template, int shift) {
  const auto id = static_cast<uint32_t>(marks_.size());
  return &marks_.emplace_back(Mark{this, id, definition, use, hides_template, shift});
}

Syntax* SyntaxStore::wrap(Syntax* syntax, const Mark* mark) {
  Syntax& copy = objects_.emplace_back(syntax->unwrap());
  copy.is_scratch_ = before_scratch_.has_value();
  copy.span_ = Source::introduced(syntax, mark).span;
  copy.origin_ = mark;
  copy.is_wrapped_ = copy.is_pair() || copy.is_vector();
  if (copy.is_identifier()) copy.name_ = add_mark(copy.name_, mark);
  return &copy;
}

uint32_t SyntaxStore::new_label() {
  keep_scratch();
  labels_.emplace_back();
  return labels_.size() - 1;
}

bool SyntaxStore::define_label(uint32_t label, Syntax* datum) {
  if (datum->kind_ == Syntax::Kind::Cycle && datum->label_ == label) return false;
  labels_[label].datum = datum;
  if (datum->label_ == 0 && (datum->is_pair() || datum->is_vector())) datum->label_ = label;
  return true;
}

Syntax* SyntaxStore::refer_to_label(uint32_t label, Span span) {
  if (labels_[label].datum != nullptr) return labels_[label].datum;
  Syntax* cycle = make(Syntax::Kind::Cycle, {span});
  cycle->label_ = label;
  return cycle;
}

Value SyntaxStore::to_value(Syntax* syntax, size_t& fuel) {
  Value result = JIRD_NULL;
  std::vector<std::pair<Syntax*, Value*>> unfilled{{syntax, &result}};
  while (!unfilled.empty()) {
    auto [next, slot] = unfilled.back();
    unfilled.pop_back();
    if (fuel == 0) return JIRD_FAILED;
    --fuel;

    while (next->kind_ == Syntax::Kind::Cycle) next = labels_[next->label_].datum;
    if (const std::optional<Datum> shared = labels_[next->label_].value) {
      *slot = datums_[*shared];
      continue;
    }
    // Marks are dropped, so this reads through wraps.
    if (next->is_pair()) {
      *slot = make_pair(datums_.vm(), JIRD_NULL, JIRD_NULL);
      unfilled.emplace_back(next->rest_, &JIRD_CDR(*slot));
      unfilled.emplace_back(next->first_, &JIRD_CAR(*slot));
    } else if (next->is_vector()) {
      *slot = allocate_vector(datums_.vm(), next->first_->length());
      Value* element = jird_vector_items(*slot);
      for (Syntax* rest = next->first_; rest->is_pair(); rest = rest->rest_) {
        *element = JIRD_NULL;
        unfilled.emplace_back(rest->first_, element++);
      }
    } else if (next->is_null()) {
      *slot = JIRD_NULL;
    } else {
      *slot = datums_[next->is_identifier() ? next->name_->symbol : next->atom_];
    }
    if (next->label_ != 0) {
      labels_[next->label_].value = datums_.hold(*slot);
      keep_scratch();
    }
  }
  return result;
}

std::string SyntaxStore::describe(Syntax* syntax) {
  constexpr size_t kMaxBytes = 100;
  size_t fuel = 10'000;
  const Value value = to_value(syntax, fuel);
  if (value == JIRD_FAILED) return "(...)";
  return print_to_string(datums_.vm(), value, PrintStyle::Write, kMaxBytes);
}

void SyntaxStore::start_scratch() {
  before_scratch_ = {objects_.size(), marks_.size(), names_.size()};
  keeps_scratch_ = false;
}

bool SyntaxStore::end_scratch() {
  const Sizes before = std::exchange(before_scratch_, std::nullopt).value();
  if (keeps_scratch_) {
    for (size_t i = before.objects; i < objects_.size(); ++i) objects_[i].is_scratch_ = false;
    return false;
  }
  for (; names_.size() > before.names; names_.pop_back()) {
    marked_names_.erase(key_of(names_.back().unmarked, names_.back().mark));
  }
  marks_.resize(before.marks);
  objects_.resize(before.objects);
  return true;
}

}  // namespace jird
