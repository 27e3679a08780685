// A Gerbil module: its header, its body, and the call of its `main`.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

constexpr std::string_view kR7rsPrelude = "scheme/r7rs";

// The keywords at the top of a file, such as `prelude: :scheme/r7rs`.
struct Header {
  Syntax* package = nullptr;
  Syntax* prelude = nullptr;
  Syntax* name_space = nullptr;
};

// Takes the header off the front of `forms`.
Header parse_header(Expander& x, SyntaxList& forms);

// These expand into the current module, and reject it if its exports cannot be known.
void expand_gerbil_file(Expander& x, SyntaxList forms);
void expand_gerbil_body(Expander& x, SyntaxList forms);

// If `module` exports `main`, gives `program` a last step that calls that on the command line.
void add_call_of_main(Expander& x, Module& program, const Module& module);

}  // namespace jird
