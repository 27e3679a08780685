// Types in the words of a message.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "middle/type.h"

namespace jird::ir {

// As in "a string", "a fixnum or a symbol" and "an instance of point".
std::string describe(const Type& type);
// As in "needs a string as argument 2, but gets a symbol", where `role` is " as argument 2".
std::string mismatch(const Type& demanded, const Type& given, std::string_view role);

struct Arity {
  size_t required;
  bool has_rest;
};
// As in "takes 1 or 2 arguments, but gets 3".
std::string wrong_count(std::span<const Arity> arities, size_t count,
                        std::string_view noun = "argument");
// As in "2 arguments", "1 to 3 arguments" and, with no `most`, "at least 1 argument".
std::string counted_arguments(size_t least, std::optional<size_t> most);
// As in "1 argument" and "2 arguments".
std::string counted(size_t count, std::string_view noun);

}  // namespace jird::ir
