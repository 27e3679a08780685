// Code that is being profiled keeps a *mark* in the machine: the site that is running. This says
// where the mark changes, for both emitters.
#pragma once

#include <optional>

#include "backend/vm_code.h"

namespace jird::vm {

struct Mark {
  ir::Origin origin;
  bool is_inside = false;  // of `who`, a primitive or a procedure of the library
};

// Follows one block. Each call gives the mark to set, if that is a change.
class Marker {
 public:
  Marker(const ir::Program& program, const SourceMap& sources, const Segment& segment)
      : program_(program), sources_(sources), function_(segment.function) {}

  std::optional<Mark> before(const ir::Origin& origin);
  // The mark for the body of a primitive, and for a call. Either ends the current one.
  Mark inside(const ir::Inst& primitive);
  Mark for_call(const Ending& call);

 private:
  [[nodiscard]] Mark mark_for(const ir::Origin& origin) const;
  [[nodiscard]] bool calls_library(const Ending& call) const;

  const ir::Program& program_;
  const SourceMap& sources_;
  ir::FunctionId function_;
  std::optional<ir::Origin> current_;
};

}  // namespace jird::vm
