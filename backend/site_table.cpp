#include "backend/site_table.h"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/control/report.h"
#include "runtime/ranges.h"

namespace jird::vm {
namespace {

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

size_t SiteTable::Group::add(const Row& row) {
  const auto [known, is_new] = positions.try_emplace(std::string(bytes_of({&row, 1})), rows.size());
  if (is_new) rows.push_back(row);
  return known->second;
}

size_t SiteTable::add_row(size_t group, const Row& row) {
  if (group >= groups_.size()) groups_.resize(group + 1);
  return groups_[group].add(row);
}

int32_t SiteTable::add_callers(ir::MergedCallId innermost) {
  std::vector<ir::MergedCallId> chain;
  int32_t position = 0;
  for (ir::MergedCallId id = innermost; id && chain.size() < most_callers_;
       id = program_.merged_calls[id].origin.caller) {
    if (const auto known = caller_positions_.find(id); known != caller_positions_.end()) {
      position = known->second;
      break;
    }
    chain.push_back(id);
  }
  for (const ir::MergedCallId id : reversed(chain)) {
    const ir::MergedCall& call = program_.merged_calls[id];
    Row row = row_for(call.origin);
    row.is_one_of_several = call.is_one_of_several;
    row.to_caller = position;
    position = caller_positions_[id] = static_cast<int32_t>(callers_.add(row)) + 1;
  }
  return position;
}

size_t SiteTable::add(size_t group, const ir::Origin& origin, jird_fault fault,
                      std::string_view expected) {
  Row row = row_for(origin);
  row.fault = fault;
  if (!expected.empty()) row.to_expected = add_text(expected);
  row.to_caller = add_callers(origin.caller);
  return add_row(group, row);
}

size_t SiteTable::add_arity_check(size_t group, ir::FunctionId function) {
  const ir::Origin& origin = program_[function].origin;
  Row row = row_for({{}, origin.who});
  row.fault = JIRD_FAULT_ARITY;
  row.to_procedure = row.to_who;
  if (!origin.who && origin.span)
    row.to_who =
        add_text("the lambda on line " + std::to_string(sources_.locate(origin.span).line));
  return add_row(group, row);
}

SiteTable::Packed SiteTable::pack() {
  Packed packed{{}, {0}};
  for (const Group& group : groups_)
    packed.group_starts.push_back(packed.group_starts.back() + bytes_of(group.rows).size());
  const auto callers_start = static_cast<int32_t>(packed.group_starts.back());
  const auto texts_start = callers_start + static_cast<int32_t>(bytes_of(callers_.rows).size());
  groups_.push_back(std::exchange(callers_, {}));
  for (Group& group : groups_) {
    for (Row& row : group.rows) {
      const auto own = static_cast<int32_t>(packed.bytes.size());
      for (int32_t* text : {&row.to_file, &row.to_who, &row.to_expected, &row.to_procedure}) {
        if (*text != 0) *text += texts_start - 1 - own;
      }
      constexpr int32_t kRowBytes = sizeof(Row);
      if (row.to_caller != 0) row.to_caller = callers_start + (row.to_caller - 1) * kRowBytes - own;
      packed.bytes += bytes_of({&row, 1});
    }
  }
  packed.bytes += texts_;
  groups_.clear();
  caller_positions_.clear();
  texts_.clear();
  text_positions_.clear();
  return packed;
}

}  // namespace jird::vm
