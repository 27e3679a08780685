// Syntax that code quotes. The code holds a key: a literal with the module, phase and position of
// the syntax, and with its datum, which is all that an executable has of its own main module.
#pragma once

#include <optional>
#include <vector>

#include "frontend/expand/template.h"

namespace jird {

struct QuotedSyntax {
  Syntax* syntax;
  Context home;  // where its identifiers are meant
  // Whichever it stands for is compiled on first use.
  std::optional<std::vector<Pattern>> patterns = {};
  std::optional<Template> replacement = {};
};

// Adds `syntax` to the current module, and returns its key.
Datum add_quoted_syntax(Expander& x, Syntax* syntax);
QuotedSyntax& find_quoted_syntax(Expander& x, Value key);

// Each of these takes the syntax that the forms in syntax_case.cpp quote.
// ((literal ...) pattern ...)
std::vector<Pattern> compile_patterns(Expander& x, Syntax* syntax);
// (template (variable . depth) ...)
Template compile_template(Expander& x, Syntax* syntax);

}  // namespace jird
