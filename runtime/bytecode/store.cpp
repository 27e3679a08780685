#include "runtime/bytecode/store.h"

#include "runtime/state.h"

namespace jird::bytecode {
namespace {

// Code is outside the heap, so it has to ask for collections itself: after this much.
constexpr size_t kCollectionBytes = size_t{1} << 20;

std::string_view bytes_of(const jird_site& site) {
  static_assert(sizeof site == 3 * sizeof(char*) + sizeof(uint64_t), "it must have no padding");
  return {reinterpret_cast<const char*>(&site), sizeof site};
}

}  // namespace

size_t Store::ByBytes::operator()(const jird_site& site) const {
  return std::hash<std::string_view>()(bytes_of(site));
}

bool Store::ByBytes::operator()(const jird_site& a, const jird_site& b) const {
  return bytes_of(a) == bytes_of(b);
}

Store& Store::of(Vm* vm) {
  State& state = state_of(vm);
  if (!state.bytecode) {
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

const char* Store::intern(std::string_view text) { return texts_.emplace(text).first->c_str(); }

const jird_site* Store::intern(const jird_site& site) { return &*sites_.insert(site).first; }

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
