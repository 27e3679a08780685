#include "backend/bytecode/load.h"

#include <stdexcept>

namespace jird::bytecode {

Value load(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
           const ir::Table<ir::GlobalId, Value*>& shared_slots) {
  throw std::runtime_error("the evaluator is not written yet");
}

}  // namespace jird::bytecode
