// Quasiquotation. A part with nothing to evaluate stays one constant.
#include <algorithm>

#include "frontend/expand/forms/lists.h"

namespace jird {

constexpr CoreForm kUnquote{"unquote"};
constexpr CoreForm kUnquoteSplicing{"unquote-splicing"};

namespace {

using ast::Node;

constexpr SourceError<> kSpliceOutsideList{"splice-outside-list",
                                           "`,@` must be an item of a list or a vector"};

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
    std::vector<ListPart> parts;
    for (const Item& item : items) {
      Syntax* where = item.pair->car();
      parts.push_back({where, item.value != nullptr ? item.value : x_.quote(where), item.is_spliced});
    }
    return build_list(x_, syntax, parts, tail);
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
