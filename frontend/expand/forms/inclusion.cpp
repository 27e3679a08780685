// The forms that bring in other source, or choose among it.
#include <array>

#include "frontend/expand/expander.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

template <bool kFoldCase>
std::vector<Syntax*> splice_include(Expander& x, const Form& form) {
  return x.libraries.files().include(form.operands, kFoldCase);
}

std::vector<Syntax*> splice_cond_expand(Expander& x, const Form& form) {
  return choose_by_features(x, form.operands);
}

constexpr std::array kInclusionForms{
    CoreForm{"include", splice_include<false>, 1, kMany, "(include \"file\" ...)",
             "Stands for the forms of the files, whose paths start at this one."},
    CoreForm{"include-ci", splice_include<true>, 1, kMany, "(include-ci \"file\" ...)",
             "As `include`, with names folded to lower case."},
};

}  // namespace

constexpr CoreForm kCondExpand{
    "cond-expand",
    splice_cond_expand,
    1,
    kMany,
    "(cond-expand (requirement form ...) ...)",
    "Stands for the forms of the first clause whose features or libraries are present."};

CoreForms inclusion_forms() { return kInclusionForms; }

}  // namespace jird
