// Macros made of patterns and templates.
#pragma once

#include <memory>

#include "frontend/expand/expander.h"

namespace jird {

extern const MacroKind kR7rsRulesKind;
// The whole use is matched, so the keyword may stand alone. A rule may have a `SimpleGuard`.
extern const MacroKind kGerbilRulesKind;

// Takes the operands of `syntax-rules`, as a list. It checks the rules, so that a faulty one is
// reported even if it is never used.
std::unique_ptr<Macro> compile_syntax_rules(Expander& x, const MacroKind& kind, Syntax* operands,
                                            Context definition);

}  // namespace jird
