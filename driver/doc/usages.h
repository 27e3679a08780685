// How a definition is used, read off its syntax or off the compiler's tables.
#pragma once

#include <string>
#include <vector>

#include "driver/doc/entry.h"
#include "frontend/expand/expander.h"

namespace jird::doc {

// As it would be written, on one line.
std::string written(Expander& x, Syntax* syntax);
// "(head item ...)", where `items` may be improper.
std::string usage_of(Expander& x, const std::string& head, Syntax* items);

// Each adds usages, and any documentation string. `body` is a list of forms.
void add_procedure(Expander& x, const std::string& head, Syntax* parameters, Syntax* body,
                   Entry& entry);
// A clause is (parameters form ...).
void add_clauses(Expander& x, Syntax* clauses, Entry& entry);
// A rule is (pattern form ...).
void add_rules(Expander& x, SyntaxList rules, Entry& entry);
// The forms after a macro's name or head. It finds the rules that they end in.
void add_transformer(Expander& x, Syntax* body, Entry& entry);
// For a procedure whose definition says nothing that the others can read.
void add_signatures(Expander& x, const ast::Variable& variable, Entry& entry);

Entry entry_of(const Prim& prim);
Entry entry_of(const CoreForm& form);

}  // namespace jird::doc
