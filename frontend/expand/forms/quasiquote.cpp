// Quasiquotation. A part with nothing to evaluate stays one constant.
#include <algorithm>
#include <utility>
#include <vector>

#include "frontend/expand/forms/lists.h"

namespace jird {

constexpr CoreForm kUnquote{
    .name = "unquote",
    .usage = "(unquote expression)",
    .doc = "In a quasiquotation, stands for a value. Also written ,expression."};
constexpr CoreForm kUnquoteSplicing{
    .name = "unquote-splicing",
    .usage = "(unquote-splicing expression)",
    .doc = "In a quasiquotation, stands for the elements of a list. Also written ,@expression."};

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
      std::vector<ListPart> parts;
      Expander::Nesting nesting(x_, syntax);
      unquote(syntax, true, nesting, parts);
      return build_list(x_, syntax, parts, nullptr);
    }
    Node* operands = list(syntax->cdr(), keyword == &kQuasiquote ? level + 1 : level - 1, false);
    if (operands == nullptr) return nullptr;
    return x_.at(syntax).call(PrimId::cons, {x_.quote(syntax->car()), operands});
  }

 private:
  // Gerbil's `unquote` takes any number of operands, which is what `,,@list` comes to.
  const CoreForm* keyword_of(Syntax* syntax, size_t min_length = 2) {
    if (!syntax->is_list() || syntax->length() < min_length) return nullptr;
    const bool has_one = syntax->length() == 2;
    if (!has_one && !x_.environment.module().is_gerbil) return nullptr;
    for (const CoreForm* keyword : {&kUnquote, &kUnquoteSplicing}) {
      if (x_.is_keyword(syntax->car(), *keyword)) return keyword;
    }
    return has_one && x_.is_keyword(syntax->car(), kQuasiquote) ? &kQuasiquote : nullptr;
  }

  void unquote(Syntax* form, bool is_spliced, Expander::Nesting& nesting,
               std::vector<ListPart>& parts) {
    for (Syntax* operand : form->cdr()->items()) {
      if (is_spliced) nesting.deepen(form);
      parts.push_back({form, x_.expand(operand), is_spliced});
    }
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

  // A long run is copied from one constant, which costs the compiler far less than as many.
  void quote_run(SyntaxList pairs, Expander::Nesting& nesting, std::vector<ListPart>& parts) {
    constexpr size_t kLongRun = 100;
    if (pairs.size() < kLongRun) {
      for (Syntax* pair : pairs) parts.push_back({pair, x_.quote(pair->car()), false});
      return;
    }
    std::vector<Syntax*> items(pairs.size());
    std::ranges::transform(pairs, items.begin(), [](Syntax* pair) { return pair->car(); });
    const Source source{pairs[0]->span()};
    nesting.deepen(pairs[0]);
    parts.push_back(
        {pairs[0], x_.quote(x_.store.list(items, x_.store.null(source), source)), true});
  }

  // In a list, `(a unquote b)` is `(a . ,b)`; in a vector it is three elements.
  Node* list(Syntax* syntax, size_t level, bool may_end_in_form) {
    Expander::Nesting nesting(x_, syntax);
    std::vector<ListPart> parts;
    std::vector<Syntax*> constants;  // the pairs of the latest run of constant items
    const auto quote_constants = [&] { quote_run(std::exchange(constants, {}), nesting, parts); };
    bool is_constant = true;
    Syntax* rest = syntax;
    for (; rest->is_pair() && !(may_end_in_form && keyword_of(rest)); rest = rest->cdr()) {
      Syntax* item = rest->car();
      const CoreForm* keyword = level == 0 ? keyword_of(item, 1) : nullptr;
      if (keyword != nullptr && keyword != &kQuasiquote) {
        quote_constants();
        unquote(item, keyword == &kUnquoteSplicing, nesting, parts);
      } else if (Node* value = datum(item, level)) {
        quote_constants();
        parts.push_back({item, value, false});
      } else {
        constants.push_back(rest);
        continue;
      }
      is_constant = false;
    }
    Node* tail = datum(rest, level);
    if (tail == nullptr) {
      if (is_constant) return nullptr;
      // A vector takes its elements one by one, so a shared tail would gain it nothing.
      if (may_end_in_form && !constants.empty()) {
        rest = constants[0];
        constants.clear();
      }
      if (!rest->is_null()) tail = x_.quote(rest);
    }
    quote_constants();
    return build_list(x_, syntax, parts, tail);
  }

  Expander& x_;
};

Node* expand_quasiquote(Expander& x, const Form& form) {
  Node* built = Quasiquotation(x).datum(form[0], 0);
  return built != nullptr ? built : x.quote(form[0]);
}

}  // namespace

constexpr CoreForm kQuasiquote{
    "quasiquote",
    expand_quasiquote,
    1,
    1,
    "(quasiquote template)",
    "As `quote`, but evaluates the parts that are unquoted. Also written with a backquote."};

}  // namespace jird
