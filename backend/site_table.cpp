#include "backend/site_table.h"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/control/report.h"

namespace jird::vm {
namespace {

// Each site of bytecode has its own copy of its callers. Those beyond this go unmentioned.
constexpr size_t kMostMergedCallers = 64;

std::string_view bytes_of(std::span<const jird_site> rows) {
  return {reinterpret_cast<const char*>(rows.data()), rows.size_bytes()};
}

}  // namespace

int32_t SiteTable::add_text(std::string_view text) {
  const auto [known, is_new] = text_positions_.try_emplace(std::string(text), texts_.size() + 1);
  if (!is_new) return known->second;
  // A NUL ends the text, so one inside a name is spelled as in the source.
  for (const char c : text) texts_ += c == '\0' ? "\\x0;" : std::string(1, c);
  texts_ += '\0';
  return known->second;
}

SiteTable::Row SiteTable::row_for(const ir::Origin& origin) {
  Row row;
  if (origin.who) row.to_who = add_text(program_.datums.name(*origin.who));
  if (!origin.span) return row;
  if (!origin.who) row.to_who = add_text("");
  if (origin.procedure) row.to_procedure = add_text(program_.datums.name(*origin.procedure));
  const jird::Location place = sources_.locate(origin.span);
  const auto [hash, is_new] = line_hashes_.try_emplace(place.text.data());
  if (is_new) hash->second = hash_line(place.text);
  row.to_file = add_text(place.file->path);
  row.line = place.line;
  row.column = static_cast<uint16_t>(std::min<uint32_t>(place.column, UINT16_MAX));
  row.text_hash = hash->second;
  row.is_unary = origin.is_unary;
  row.is_tail = origin.is_tail;
  return row;
}

// Each row of the chain is the caller of the one before.
size_t SiteTable::add_rows(size_t group_index, std::vector<Row> chain) {
  if (group_index >= groups_.size()) groups_.resize(group_index + 1);
  Group& group = groups_[group_index];
  size_t position = 0;
  for (size_t i = chain.size(); i-- > 0;) {
    if (i + 1 < chain.size()) chain[i].to_caller = static_cast<int32_t>(position + 1);
    const auto [known, is_new] =
        group.positions.try_emplace(std::string(bytes_of({&chain[i], 1})), group.rows.size());
    if (is_new) group.rows.push_back(chain[i]);
    position = known->second;
  }
  return position;
}

size_t SiteTable::add(size_t group, const ir::Origin& origin, jird_fault fault,
                      std::string_view expected) {
  std::vector<Row> chain{row_for(origin)};
  chain[0].fault = fault;
  if (!expected.empty()) chain[0].to_expected = add_text(expected);
  for (ir::MergedCallId id = origin.caller; id && chain.size() <= kMostMergedCallers;) {
    const ir::MergedCall& call = program_.merged_calls[id];
    chain.emplace_back(row_for(call.origin)).is_one_of_several = call.is_one_of_several;
    id = call.origin.caller;
  }
  return add_rows(group, std::move(chain));
}

size_t SiteTable::add_arity_check(size_t group, ir::FunctionId function) {
  const ir::Origin& origin = program_[function].origin;
  Row row = row_for({{}, origin.who});
  row.fault = JIRD_FAULT_ARITY;
  row.to_procedure = row.to_who;
  if (!origin.who && origin.span)
    row.to_who =
        add_text("the lambda on line " + std::to_string(sources_.locate(origin.span).line));
  return add_rows(group, {row});
}

SiteTable::Packed SiteTable::pack() {
  Packed packed{{}, {0}};
  for (const Group& group : groups_)
    packed.group_starts.push_back(packed.group_starts.back() + bytes_of(group.rows).size());
  const auto texts_start = static_cast<int32_t>(packed.group_starts.back());
  for (Group& group : groups_) {
    const auto start = static_cast<int32_t>(packed.bytes.size());
    int32_t own = start;
    for (Row& row : group.rows) {
      for (int32_t* text : {&row.to_file, &row.to_who, &row.to_expected, &row.to_procedure}) {
        if (*text != 0) *text += texts_start - 1 - own;
      }
      constexpr int32_t kRowBytes = sizeof(Row);
      if (row.to_caller != 0) row.to_caller = start + (row.to_caller - 1) * kRowBytes - own;
      own += kRowBytes;
    }
    packed.bytes += bytes_of(group.rows);
  }
  packed.bytes += texts_;
  groups_.clear();
  texts_.clear();
  text_positions_.clear();
  return packed;
}

}  // namespace jird::vm
