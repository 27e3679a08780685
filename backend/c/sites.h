// What errors, backtraces and the printer know of native code: its sites, and the names of its
// procedures. Neither is in a unit of code.
#pragma once

#include <string>

#include "backend/c/statics.h"
#include "backend/site_table.h"

namespace jird::c {

class Sites {
 public:
  Sites(const ir::Program& program, const SourceMap& sources, const Statics& statics)
      : sources(sources), statics_(statics), table_(program, sources) {}

  // Each of these gives a C expression, and adds what it mentions to `declarations`.
  std::string site(PieceId user, const ir::Origin& origin, jird_fault fault,
                   std::string_view expected, Declarations& declarations) {
    return address(user, table_.add(user.index, origin, fault, expected), declarations);
  }
  std::string arity_check(ir::FunctionId function, Declarations& declarations) {
    const PieceId user = statics_.pieces().of(function);
    return address(user, table_.add_arity_check(user.index, function), declarations);
  }

  // This comes last: C that defines all that was asked for, and mentions nothing else.
  std::string definitions();

  const SourceMap& sources;

 private:
  std::string address(PieceId user, size_t position, Declarations& declarations) const;

  const Statics& statics_;
  vm::SiteTable table_;
};

// C for the data unit. The choosers must all be known.
std::string write_procedure_names(const ir::Program& program, const vm::Code& code,
                                  const Statics& statics, Declarations& declarations);

}  // namespace jird::c
