// Calls of a procedure whose entry sorts its arguments, as one with keyword parameters does.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frontend/types/type_table.h"
#include "middle/type.h"
#include "runtime/control/arguments.h"

namespace jird::ir {

struct KeywordBody {
  FunctionId function;  // it has a parameter for each slot of the layout
  ArgumentLayout layout;
};
// What such an entry passes its sorted arguments to.
std::optional<KeywordBody> keyword_body_of(const Program& program, FunctionId entry);

// What such a procedure demands. A demand that is empty is not known yet.
struct KeywordDemands {
  static KeywordDemands of(const Program& program, const ArgumentLayout& layout,
                           std::span<const Type> by_slot);
  static KeywordDemands of(TypeTable& table, const ArrowType& arrow);

  // Why the call must fail, if it must. Leaves in `proven` what a return proves of each argument.
  std::optional<std::string> match(const Program& program, std::span<const Type> args,
                                   std::vector<Type>& proven) const;

  std::vector<Type> positional = {};
  size_t required_count = 0;
  std::map<std::string, Type> keywords = {};
  std::vector<std::string> required_keywords = {};
  bool takes_any_keyword = false;
  bool has_rest = false;
};

}  // namespace jird::ir
