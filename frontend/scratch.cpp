#include "frontend/scratch.h"

namespace jird {
namespace {

// Grows whenever the module gains anything.
size_t size_of(Module& module) {
  size_t size = 0;
  for (const Module* phase : module.phases()) {
    size += 1 + phase->bound_names().size() + phase->variable_count() + phase->step_count() +
            phase->syntax_constant_count();
  }
  return size;
}

}  // namespace

Scratch::Scratch(Expander& x, Module& module)
    : x_(x),
      module_(module),
      module_size_(size_of(module)),
      datums_(x.datums.size()),
      variables_(x.nodes.variables.size()),
      nodes_(x.nodes.nodes.size()),
      claims_(x.nodes.claims.size()),
      signatures_(x.nodes.signatures.size()) {
  x.store.start_scratch();
}

// NOLINTNEXTLINE(bugprone-exception-escape): the vectors only shrink
Scratch::~Scratch() {
  // Tables are keyed by symbols, so those stay.
  for (size_t i = datums_; i < x_.datums.size(); ++i) {
    if (jird_is_symbolic(x_.datums[static_cast<Datum>(i)])) x_.store.keep_scratch();
  }
  if (size_of(module_) != module_size_) x_.store.keep_scratch();
  if (!x_.store.end_scratch()) return;
  x_.datums.truncate(datums_);
  x_.nodes.variables.resize(variables_);
  x_.nodes.nodes.resize(nodes_);
  x_.nodes.claims.resize(claims_);
  x_.nodes.signatures.resize(signatures_);
}

}  // namespace jird
