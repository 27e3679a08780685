// The frame of the content: the offsets of each table's records, the variables of other modules
// that this one assigns, and the records. Also positions and spans.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"
#include "frontend/libraries/libraries.h"

namespace jird::interface {

Encoder::Encoder(Catalog& catalog, Interface& interface)
    : catalog_(catalog), x_(catalog.x), interface_(interface) {}

std::string Encoder::encode() {
  // An earlier attempt may have failed halfway.
  interface_.modules.clear();
  interface_.marks.clear();
  interface_.macros.clear();
  interface_.constants.clear();
  for (uint32_t i = 0; i < interface_.files.size(); ++i) indexes_.emplace(interface_.files[i], i);
  place(interface_.module, Table::Modules, interface_.modules, &Encoder::module_record);
  for (; !unwritten_.empty(); unwritten_.pop_front()) {
    const Unwritten& next = unwritten_.front();
    offsets_[static_cast<size_t>(next.table)][next.index] = out_.bytes.size();
    next.write();
  }
  const std::string records = std::exchange(out_.bytes, {});
  for (const ast::Variable* assigned : assigned_imports_) variable(assigned);
  variable(nullptr);

  ByteWriter body;
  for (const std::vector<uint32_t>& offsets : offsets_) {
    body.number(offsets.size());
    for (const uint32_t offset : offsets) body.fixed(offset);
  }
  body.text(out_.bytes);

  for (const auto& [thing, index] : indexes_) {
    catalog_.positions.emplace(thing, Position{&interface_, index});
  }
  for (const auto& [datum, index] : constant_indexes_) {
    const Value value = x_.datums[datum];
    if (jird_is_symbolic(value) && is_interned(value)) continue;
    catalog_.constant_positions.emplace(datum, Position{&interface_, index});
  }
  return body.bytes + records;
}

Decoder::Decoder(Catalog& catalog, Interface& interface)
    : catalog_(catalog), x_(catalog.x), interface_(interface) {
  ByteReader body(interface.body, interface.module->path.c_str());
  for (Offsets& table : tables_) {
    table.count = body.number();
    table.items = body.part(table.count * sizeof(uint32_t));
  }
  assigned_imports_ = body.part();
  records_ = body;
  body.require(count(Table::Modules) != 0);

  interface.modules.resize(count(Table::Modules));
  interface.marks.resize(count(Table::Marks));
  interface.macros.resize(count(Table::Macros));
  interface.constants.resize(count(Table::Constants));
  names_.resize(count(Table::Names));
  variables_.resize(count(Table::Variables));
  for (uint32_t i = 0; i < interface.files.size(); ++i)
    enter(interface.files, i, interface.files[i]);
}

Decoder::~Decoder() = default;

void Decoder::restore_module() {
  read_module(0, *interface_.module);
  for (uint32_t i = 1; i < interface_.modules.size(); ++i) {
    if (interface_.modules[i] == nullptr) read_module(i, x_.libraries.new_module());
  }
  while (ast::Variable* assigned = optional_variable(assigned_imports_)) assigned->assigned = true;
}

// A form makes a few levels of nodes at most.
Decoder::Level::Level(Decoder& decoder) : depth_(decoder.depth_) {
  decoder.records_.require(depth_ < 10 * ast::kMaxDepth);
  ++depth_;
}

uint32_t Encoder::count(Table table) const { return offsets_[static_cast<size_t>(table)].size(); }

uint32_t Encoder::add_record(Table table, std::function<void()> write) {
  const uint32_t index = count(table);
  offsets_[static_cast<size_t>(table)].push_back(0);
  unwritten_.push_back({table, index, std::move(write)});
  return index;
}

ByteReader Decoder::record(Table table, size_t index) const {
  x_.store.keep_scratch();
  const ByteReader& offsets = tables_[static_cast<size_t>(table)].items;
  return records_.from(offsets.from(index * sizeof(uint32_t)).fixed<uint32_t>());
}

// A type may name a variable whose `sig` is that type. The variable is read only once, so that
// ends.
ByteReader Decoder::start_record(Table table, uint32_t index) {
  const uint64_t key = uint64_t{index} * kTableCount + static_cast<size_t>(table);
  const auto [entry, is_new] = started_.try_emplace(key, begun_variables_);
  records_.require(is_new || std::exchange(entry->second, begun_variables_) != begun_variables_);
  return record(table, index);
}

Decoder::Run Decoder::run(Table table, ByteReader& in) const {
  const uint32_t first = in.below(count(table) + 1);
  return {first, in.below(count(table) - first + 1)};
}

void Encoder::phase(int phase) {
  if (std::abs(phase) > kMaxPhase) throw Unsaveable("it has too many phases");
  out_.number(static_cast<uint32_t>(phase));
}

int Decoder::phase(ByteReader& in) {
  const auto phase = static_cast<int>(in.number());
  in.require(phase >= -kMaxPhase && phase <= kMaxPhase);
  return phase;
}

// 0 is none. An odd number is followed by the dependency that it counts in.
void Encoder::position(std::optional<Position> position) {
  if (!position) {
    out_.number(0);
  } else if (position->owner == &interface_) {
    out_.number(2 * uint64_t{position->index} + 2);
  } else {
    out_.number(2 * uint64_t{position->index} + 1);
    std::vector<Interface*>& dependencies = interface_.dependencies;
    const auto known = std::ranges::find(dependencies, position->owner);
    out_.number(known - dependencies.begin());
    if (known == dependencies.end()) dependencies.push_back(position->owner);
  }
}

std::optional<Position> Decoder::any_position(ByteReader& in) {
  const uint32_t code = in.number();
  if (code == 0) return std::nullopt;
  if (code % 2 == 0) return Position{&interface_, code / 2 - 1};
  const uint32_t dependency = in.below(interface_.dependencies.size());
  return Position{&catalog_.dependency(interface_, dependency), code / 2};
}

// Only places in the user's files are kept.
void Encoder::span(Span span) {
  if (!x_.sources.is_user_code(span) || interface_.module->is_stdlib) {
    position(std::nullopt);
    return;
  }
  const SourceFile* file = &x_.sources.file_of(span);
  if (const auto own = indexes_.find(file); own != indexes_.end()) {
    position(Position{&interface_, own->second});
  } else if (const auto other = catalog_.positions.find(file); other != catalog_.positions.end()) {
    position(other->second);
  } else {
    interface_.is_volatile = true;
    position(std::nullopt);
    return;
  }
  out_.number(span.begin - file->first_offset);
  out_.number(span.end - span.begin);
}

Span Decoder::span(ByteReader& in) {
  const std::optional<Position> file = any_position(in);
  if (!file) return {};
  const uint32_t offset = in.number();
  const uint32_t size = in.number();
  // An embedded interface comes without its sources.
  if (file->owner->files.empty()) return {};
  in.require(file->index < file->owner->files.size());
  const SourceFile& source = *file->owner->files[file->index];
  in.require(offset <= source.text.size());
  const uint32_t begin = source.first_offset + offset;
  return {begin, begin + std::min<uint32_t>(size, source.text.size() - offset)};
}

}  // namespace jird::interface
