// Makes the sites of a program, as the bytes that runtime/control/site.h describes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "middle/ir.h"
#include "runtime/control/site.h"

namespace jird::vm {

// Sites lie in groups, so that the number of one does not depend on those of other procedures.
class SiteTable {
 public:
  // A site's callers go unmentioned beyond `most_callers`.
  SiteTable(const ir::Program& program, const SourceMap& sources, size_t most_callers = SIZE_MAX)
      : program_(program), sources_(sources), most_callers_(most_callers) {}

  // Each gives a position in the group. Equal sites share it.
  size_t add(size_t group, const ir::Origin& origin, jird_fault fault = JIRD_FAULT_PRIMITIVE,
             std::string_view expected = {});
  // The caller is at fault, so this has no place. Its procedure is the function's name.
  size_t add_arity_check(size_t group, ir::FunctionId function);

  struct Packed {
    std::string bytes;
    std::vector<size_t> group_starts;  // and the end of the last; callers and texts follow
  };
  // Leaves the table empty.
  Packed pack();

 private:
  // Until they are packed, its distances count from 1 in `texts_`, and in `callers_`.
  using Row = jird_site;
  struct Group {
    std::vector<Row> rows;
    std::unordered_map<std::string, size_t> positions;  // by the bytes of a row

    size_t add(const Row& row);
  };

  int32_t add_text(std::string_view text);
  Row row_for(const ir::Origin& origin);
  int32_t add_callers(ir::MergedCallId innermost);
  size_t add_row(size_t group, const Row& row);

  const ir::Program& program_;
  const SourceMap& sources_;
  size_t most_callers_;
  std::vector<Group> groups_;
  Group callers_;  // of all groups
  std::unordered_map<ir::MergedCallId, int32_t> caller_positions_;
  std::string texts_;
  std::unordered_map<std::string, int32_t> text_positions_;
  std::unordered_map<const char*, uint16_t> line_hashes_;  // one line may hold thousands of sites
};

}  // namespace jird::vm
