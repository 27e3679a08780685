#include "runtime/bytecode/store.h"

#include <algorithm>
#include <utility>

#include "runtime/bytecode/handlers.h"
#include "runtime/control/procedure_names.h"
#include "runtime/control/site.h"
#include "runtime/state.h"

namespace jird::bytecode {
namespace {

// Code is outside the heap, so it has to ask for collections itself: after this much.
constexpr size_t kCollectionBytes = size_t{1} << 20;

// An entry starts with the site of its arity check.
const char* name_in_entry(Value procedure) {
  jird_code* code = JIRD_PROCEDURE_CODE(procedure);
  if (code != procedure_of_any_arity && std::ranges::count(kProcedure, code) == 0) return nullptr;
  const auto* site = *reinterpret_cast<const jird_site* const*>(JIRD_CAPTURED(procedure, 0));
  return site->procedure();
}

}  // namespace

Store& Store::of(Vm* vm) {
  State& state = state_of(vm);
  if (!state.bytecode) {
    name_of_bytecode = name_in_entry;
    state.bytecode = std::make_unique<Store>();
    state.host_roots.weak_holders.push_back(state.bytecode.get());
  }
  return static_cast<Store&>(*state.bytecode);
}

void Store::add(Vm* vm, std::unique_ptr<Unit> unit) {
  young_bytes_ += unit->bytes();
  units_.push_back(std::move(unit));
  if (young_bytes_ < kCollectionBytes) return;
  request_collection(vm);
  if (old_bytes_ > 2 * bytes_after_major_ + kCollectionBytes) state_of(vm).heap.major_threshold = 0;
}

// A string that is too long to lie in its own object is aligned as any allocation is.
const jird_site* Store::intern_site(std::string bytes) {
  return reinterpret_cast<const jird_site*>(sites_.insert(std::move(bytes)).first->data());
}

void Store::sweep(Vm* vm, Survivor survivor, bool is_major) {
  if (is_major) old_count_ = old_bytes_ = 0;
  for (size_t i = old_count_; i < units_.size(); ++i) {
    Unit& unit = *units_[i];
    unit.handle = survivor(vm, unit.handle);
    if (unit.handle == JIRD_FALSE) continue;
    const Value* constant = jird_vector_items(jird_fields(unit.handle)[0]);
    for (Value* mirror : unit.mirrors) *mirror = *constant++;
    old_bytes_ += unit.bytes();
    std::swap(units_[old_count_++], units_[i]);
  }
  units_.resize(old_count_);
  young_bytes_ = 0;
  if (is_major) bytes_after_major_ = old_bytes_;
}

}  // namespace jird::bytecode
