// Syntax objects: data with places in the source, and marks for hygiene.
//
// Each use of a macro makes a fresh mark, which remembers where the macro was defined, and which
// goes on whatever the macro introduces. An identifier is a symbol with a list of marks. A binding
// captures only identifiers with exactly its marks; an identifier that nothing captures loses its
// latest mark, and is looked up where that mark's macro was defined.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/datum.h"
#include "frontend/source.h"

namespace jird {

class Syntax;
class SyntaxStore;
struct Module;

// A place in the program, as far as names are concerned: a module and its open local scopes.
struct Context {
  Module* module;
  uint32_t depth;
};

struct Mark {
  SyntaxStore* store;
  uint32_t id;
  Context definition;
  Syntax* use;
  // The macro is jird's own, so what it introduces takes the span of `use`.
  bool hides_template;
  // How many phases above that of its definition the macro was used.
  int shift = 0;
};

// A symbol and its marks. Names are interned: a binding of one captures only that same object.
struct Name {
  uint32_t id;
  Datum symbol;
  uint32_t mark_count;
  const Mark* mark;      // the latest, if any
  const Name* unmarked;  // without that mark
};

class Syntax {
 public:
  enum class Kind : uint8_t {
    Null,
    Pair,
    Vector,
    Identifier,
    Atom,
    Cycle,  // a reference to a datum label from inside its datum
  };

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] Span span() const { return span_; }
  // The macro use that introduced this, or null if it stands in the source.
  [[nodiscard]] const Mark* origin() const { return origin_; }

  [[nodiscard]] bool is_null() const { return kind_ == Kind::Null; }
  [[nodiscard]] bool is_pair() const { return kind_ == Kind::Pair; }
  [[nodiscard]] bool is_vector() const { return kind_ == Kind::Vector; }
  [[nodiscard]] bool is_identifier() const { return kind_ == Kind::Identifier; }
  [[nodiscard]] bool is_list() const { return is_list_; }
  // How many pairs the cdrs lead through.
  [[nodiscard]] size_t length() const { return length_; }

  // From 1, or 0 if it has no datum label.
  [[nodiscard]] uint32_t label() const { return label_; }

  [[nodiscard]] const Name* name() const { return name_; }
  [[nodiscard]] Datum atom() const { return atom_; }
  Syntax* car() { return unwrap().first_; }
  Syntax* cdr() { return unwrap().rest_; }
  // Of a vector, as a list.
  Syntax* elements() { return unwrap().first_; }

  // The cars along the cdrs.
  std::vector<Syntax*> items();
  // What follows the last pair.
  Syntax* tail();

 private:
  friend class SyntaxStore;

  Syntax& unwrap() {
    if (is_wrapped_) push_mark();
    return *this;
  }
  void push_mark();

  Kind kind_ = Kind::Null;
  bool is_list_ = false;
  bool is_wrapped_ = false;  // the parts still lack the mark `origin_`
  bool is_scratch_ = false;
  uint32_t length_ = 0;
  uint32_t label_ = 0;
  Span span_;
  const Mark* origin_ = nullptr;
  union {
    Syntax* first_ = nullptr;
    const Name* name_;
    Datum atom_;
  };
  Syntax* rest_ = nullptr;
};

using SyntaxList = std::span<Syntax* const>;

// Where a new syntax object comes from.
struct Source {
  Span span;
  const Mark* origin = nullptr;

  static Source of(const Syntax* model) { return {model->span(), model->origin()}; }
  // For what a macro makes from a part of its template.
  static Source introduced(const Syntax* model, const Mark* mark) {
    return {mark->hides_template ? mark->use->span() : model->span(), mark};
  }
};

// Owns the syntax of one compilation.
class SyntaxStore {
 public:
  explicit SyntaxStore(Datums& datums) : datums_(datums) {}

  const Name* name(Datum symbol);
  const Name* name(std::string_view spelling) { return name(datums_.symbol(spelling)); }
  [[nodiscard]] std::string spelling(const Name* name) const { return datums_.name(name->symbol); }
  bool is_spelled(const Syntax* syntax, std::string_view spelling);
  // Whether it is a pair that starts with an identifier so spelled.
  bool starts_with(Syntax* syntax, std::string_view spelling);

  // A symbol gives an identifier.
  Syntax* atom(Value value, Source source);
  Syntax* null(Source source);
  Syntax* pair(Syntax* car, Syntax* cdr, Source source);
  Syntax* list(SyntaxList items, Syntax* tail, Source source);
  Syntax* vector(Syntax* elements, Source source);

  // An identifier with the marks and the place of `model`, as `datum->syntax` makes it.
  Syntax* identifier_like(const Syntax* model, Datum symbol);
  Syntax* identifier_like(const Syntax* model, std::string_view spelling) {
    return identifier_like(model, datums_.symbol(spelling));
  }
  Syntax* identifier(const Name* name, Source source);
  const Name* add_mark(const Name* name, const Mark* mark);
  const Name* name_like(const Name* model, Datum symbol);

  const Mark* new_mark(Context definition, Syntax* use, bool hides_template, int shift = 0);
  // Takes constant time: the mark moves down a level whenever the result is taken apart.
  Syntax* wrap(Syntax* syntax, const Mark* mark);

  // Datum labels. A label gives a `Cycle` until it is defined, and then its datum.
  uint32_t new_label();
  // Refuses `#0=#0#`.
  bool define_label(uint32_t label, Syntax* datum);
  Syntax* refer_to_label(uint32_t label, Span span);
  [[nodiscard]] Syntax* labelled(uint32_t label) const { return labels_[label].datum; }

  // Strips spans and marks. Gives up, with JIRD_FAILED, once it has used all the `fuel`.
  Value to_value(Syntax* syntax, size_t& fuel);
  // As `write` prints it, cut short for a message.
  std::string describe(Syntax* syntax);

  // For `Scratch`. The last frees what was made since the first, and returns true, unless the
  // second was called in between.
  void start_scratch();
  void keep_scratch() { keeps_scratch_ = true; }
  bool end_scratch();

 private:
  struct Sizes {
    size_t objects;
    size_t marks;
    size_t names;
  };
  struct Label {
    Syntax* datum = nullptr;
    std::optional<Datum> value;
  };

  Syntax* make(Syntax::Kind kind, Source source);

  Datums& datums_;
  std::deque<Syntax> objects_;
  std::deque<Mark> marks_;
  std::deque<Name> names_;
  std::vector<const Name*> plain_names_;  // by symbol
  std::unordered_map<uint64_t, const Name*> marked_names_;
  std::vector<Label> labels_{1};
  std::optional<Sizes> before_scratch_;
  bool keeps_scratch_ = false;
};

}  // namespace jird
