#include "frontend/gerbil/forms.h"

#include "frontend/expand/forms/conditional.h"
#include "frontend/gerbil/result.h"
#include "frontend/gerbil/testing.h"
#include "frontend/typed/questions.h"
#include "frontend/typed/typed_nodes.h"

namespace jird {

Syntax* fresh_name(Expander& x, std::string_view spelling, Syntax* where) {
  const Mark* mark = x.store.new_mark(x.environment.here(), where, true);
  return x.store.identifier(x.store.add_mark(x.store.name(spelling), mark), Source::of(where));
}

Syntax* list_at(Expander& x, const Syntax* where, SyntaxList items, Syntax* tail) {
  const Source source = Source::of(where);
  return x.store.list(items, tail != nullptr ? tail : x.store.null(source), source);
}

CoreFormList gerbil_forms() {
  CoreFormList all{&kBrackets, &kPredicate, &kWithId, &kSlot, &kRestSlot, &kMaybe};
  for (const CoreForms table :
       {gerbil_conditional_forms(), gerbil_let_forms(), match_forms(), sugar_forms(), try_forms(),
        procedure_forms(), testing_forms(), typed_forms(), annotation_expression_forms(),
        data_forms(), effect_forms(), handler_forms(), row_forms(), type_class_forms()}) {
    for (const CoreForm& form : table) all.push_back(&form);
  }
  return all;
}

}  // namespace jird
