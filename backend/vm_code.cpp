#include "backend/vm_code.h"

#include <algorithm>

namespace jird::vm {

std::string_view describe_type(TypeBits type) {
  const auto named = std::ranges::find(named_types(), type, &NamedType::bits);
  return named != named_types().end() ? named->description : "a value of another type";
}

}  // namespace jird::vm
