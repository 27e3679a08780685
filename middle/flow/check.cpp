#include "middle/flow/check.h"

#include "middle/build_ssa.h"
#include "middle/flow/diagnosis.h"
#include "middle/static/builtins.h"

namespace jird::ir {
namespace {

bool has_procedure(const ast::Node& node) {
  bool is_found = std::holds_alternative<ast::Lambda>(node.form);
  ast::for_each_part(node,
                     [&](const ast::Node& part) { is_found = is_found || has_procedure(part); });
  return is_found;
}

}  // namespace

void check_flow(Expander& x, Module& module, ast::Node* open_form) {
  LinkedProgram source;
  Steps& steps = source.top_level;
  if (open_form != nullptr) steps.push_back({nullptr, open_form});
  for (size_t i = 0; open_form == nullptr && i < module.step_count(); ++i) {
    steps.push_back(module.step(i));
  }
  Questions questions;
  pose_questions(x, module, steps, questions);
  // A form without a procedure runs at once, and reports its own failure. Data has no text to show.
  const bool warns = open_form == nullptr || (open_form->span && has_procedure(*open_form) &&
                                              !x.sources.file_of(open_form->span).text.empty());
  if (!warns && questions.empty()) return;
  // The table of types may come to name its variables.
  x.store.keep_scratch();

  Program program(x.datums);
  Outline outline{questions};
  build_outlined_ssa(source, x.sources, program, outline);
  const SourceFacts facts(x, module, steps);
  Diagnosis diagnosis(x, statics::database_of(x), program, outline, facts);
  const Answers answers = diagnosis.run(warns);
  diagnosis.save_summaries();
  if (!questions.empty()) apply_answers(x, steps, questions, answers);
}

}  // namespace jird::ir
