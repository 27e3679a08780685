// Types in the words of a message.
#pragma once

#include <string>

#include "middle/type.h"

namespace jird::ir {

// As in "a string", "a fixnum or a symbol" and "an instance of point".
std::string describe(const Type& type);
// As in "1 argument" and "2 arguments".
std::string counted(size_t count, std::string_view noun);

}  // namespace jird::ir
