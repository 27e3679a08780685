// Quasiquotation. A part with nothing to evaluate stays one constant.
#include <algorithm>

#include "frontend/expand/expander.h"

namespace jird {

constexpr CoreForm kUnquote{"unquote"};
constexpr CoreForm kUnquoteSplicing{"unquote-splicing"};

namespace {

using ast::Node;

constexpr SourceError<> kSpliceOutsideList{"splice-outside-list",
                                           "`,@` must be an item of a list or a vector"};

// Up to this many items go in front of a tail with `cons`, which nests; more are copied there.
constexpr size_t kMaxConses = 8;

// Each function gives null for a constant. `level` counts the quasiquotes inside the outermost.
class Quasiquotation {
 public:
  explicit Quasiquotation(Expander& x) : x_(x) {}

  Node* datum(Syntax* syntax, size_t level) {
    x_.spend(Work::Syntax);
    if (syntax->is_vector()) return vector(syntax, level);
    if (!syntax->is_pair()) return nullptr;
    const CoreForm* keyword = keyword_of(syntax);
    if (keyword == nullptr) return list(syntax, level, true);
    if (keyword != &kQuasiquote && level == 0) {
      if (keyword == &kUnquoteSplicing) x_.reject(kSpliceOutsideList, syntax);
      return x_.expand(syntax->cdr()->car());
    }
    Node* operands = list(syntax->cdr(), keyword == &kQuasiquote ? level + 1 : level - 1, false);
    if (operands == nullptr) return nullptr;
    return x_.at(syntax).call(PrimId::cons, {x_.quote(syntax->car()), operands});
  }

 private:
  struct Item {
    Syntax* pair;
    Node* value;
    bool is_spliced;
  };

  const CoreForm* keyword_of(Syntax* syntax) {
    if (!syntax->is_list() || syntax->length() != 2) return nullptr;
    for (const CoreForm* keyword : {&kUnquote, &kUnquoteSplicing, &kQuasiquote}) {
      if (x_.is_keyword(syntax->car(), *keyword)) return keyword;
    }
    return nullptr;
  }

  Node* vector(Syntax* syntax, size_t level) {
    Node* elements = list(syntax->elements(), level, false);
    if (elements == nullptr) return nullptr;
    if (const auto* call = std::get_if<ast::Call>(&elements->form)) {
      auto* callee = std::get_if<ast::Primitive>(&call->callee->form);
      if (callee != nullptr && callee->prim == PrimId::list) {
        callee->prim = PrimId::vector;
        return elements;
      }
    }
    return x_.at(syntax).call(PrimId::list_to_vector, {elements});
  }

  // In a list, `(a unquote b)` is `(a . ,b)`; in a vector it is three elements.
  Node* list(Syntax* syntax, size_t level, bool may_end_in_form) {
    Expander::Nesting nesting(x_, syntax);
    std::vector<Item> items;
    Syntax* rest = syntax;
    for (; rest->is_pair() && !(may_end_in_form && keyword_of(rest)); rest = rest->cdr()) {
      Syntax* item = rest->car();
      const bool is_spliced = level == 0 && keyword_of(item) == &kUnquoteSplicing;
      if (is_spliced) nesting.deepen(item);
      Node* value = is_spliced ? x_.expand(item->cdr()->car()) : datum(item, level);
      items.push_back({rest, value, is_spliced});
    }
    Node* tail = datum(rest, level);
    if (tail == nullptr) {
      const auto is_constant = [](const Item& item) { return item.value == nullptr; };
      if (std::ranges::all_of(items, is_constant)) return nullptr;
      // A vector takes its elements one by one, so a shared tail would gain it nothing.
      for (; may_end_in_form && is_constant(items.back()); items.pop_back()) {
        rest = items.back().pair;
      }
      if (!rest->is_null()) tail = x_.quote(rest);
    }
    return join(items, tail, x_.at(syntax));
  }

  // A null `tail` is the empty list.
  Node* join(std::span<const Item> items, Node* tail, const Builder& make) {
    while (!items.empty()) {
      size_t start = items.size();
      while (start > 0 && !items[start - 1].is_spliced) --start;
      if (start < items.size()) {
        tail = prepend(items.subspan(start), tail, make);
      } else {
        const Item& splice = items[--start];
        tail = tail ? append(splice.value, tail, x_.at(splice.pair->car())) : splice.value;
      }
      items = items.first(start);
    }
    return tail;
  }

  static Node* append(Node* list, Node* tail, const Builder& make) {
    ast::Variable* front = make.variable("spliced");
    ast::Variable* back = make.variable("tail");
    Node* is_empty = make.call(PrimId::null_p, {make.reference(front)});
    Node* copy = make.call(PrimId::list_append, {make.reference(front), make.reference(back)});
    Node* checked = make.let({{nullptr, make.check(front, types::List)}},
                             make.branch(is_empty, make.reference(back), copy));
    return make.let({{front, list}, {back, tail}}, checked);
  }

  Node* prepend(std::span<const Item> items, Node* tail, const Builder& make) {
    Nodes values;
    for (const Item& item : items) {
      values.push_back(item.value != nullptr ? item.value : x_.quote(item.pair->car()));
    }
    if (tail == nullptr) return make.call(PrimId::list, std::move(values));
    if (values.size() > kMaxConses) {
      return make.call(PrimId::list_append, {make.call(PrimId::list, std::move(values)), tail});
    }
    for (size_t i = values.size(); i-- > 0;) tail = make.call(PrimId::cons, {values[i], tail});
    return tail;
  }

  Expander& x_;
};

Node* expand_quasiquote(Expander& x, const Form& form) {
  Node* built = Quasiquotation(x).datum(form[0], 0);
  return built != nullptr ? built : x.quote(form[0]);
}

}  // namespace

constexpr CoreForm kQuasiquote{"quasiquote", expand_quasiquote, 1, 1, "(quasiquote template)"};

}  // namespace jird
