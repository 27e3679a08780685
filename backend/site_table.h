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
  SiteTable(const ir::Program& program, const SourceMap& sources)
      : program_(program), sources_(sources) {}

  // Each gives a position in the group. Equal sites share it.
  size_t add(size_t group, const ir::Origin& origin, jird_fault fault = JIRD_FAULT_PRIMITIVE,
             std::string_view expected = {});
  // The caller is at fault, so this has no place. Its procedure is the function's name.
  size_t add_arity_check(size_t group, ir::FunctionId function);

  struct Packed {
    std::string bytes;
    std::vector<size_t> group_starts;  // and the end of the last
  };
  // Leaves the table empty.
  Packed pack();

 private:
  // Until they are packed, its distances count from 1 in `texts_`, and in the group's rows.
  using Row = jird_site;
  struct Group {
    std::vector<Row> rows;
    std::unordered_map<std::string, size_t> positions;  // by the bytes of a row
  };

  int32_t add_text(std::string_view text);
  Row row_for(const ir::Origin& origin);
  size_t add_rows(size_t group, std::vector<Row> chain);

  const ir::Program& program_;
  const SourceMap& sources_;
  std::vector<Group> groups_;
  std::string texts_;
  std::unordered_map<std::string, int32_t> text_positions_;
  std::unordered_map<const char*, uint16_t> line_hashes_;  // one line may hold thousands of sites
};

}  // namespace jird::vm
