#include "middle/flow/check.h"

#include "middle/build_ssa.h"
#include "middle/flow/diagnosis.h"
#include "middle/static/builtins.h"

namespace jird::ir {

void check_flow(Expander& x, Module& module, ast::Node* open_form) {
  LinkedProgram source;
  Steps& steps = source.top_level;
  if (open_form != nullptr) steps.push_back({nullptr, open_form});
  for (size_t i = 0; open_form == nullptr && i < module.step_count(); ++i) {
    steps.push_back(module.step(i));
  }
  Questions questions;
  pose_questions(x, module, steps, questions);
  if (open_form != nullptr && questions.empty()) return;
  // The table of types may come to name its variables.
  x.store.keep_scratch();

  Program program(x.datums);
  Outline outline{questions};
  build_outlined_ssa(source, x.sources, program, outline);
  const SourceFacts facts(x, module, steps);
  Diagnosis diagnosis(x, statics::database_of(x), program, outline, facts);
  const Answers answers = diagnosis.run(open_form == nullptr);
  diagnosis.save_summaries();
  if (!questions.empty()) apply_answers(x, steps, questions, answers);
}

}  // namespace jird::ir
