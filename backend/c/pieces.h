// The names of procedures and segments in C, which an edit elsewhere should leave as they are.
//
// Segments, sites and constants are numbered within a *piece*: a whole procedure, or a stretch of a
// long one. Where a name must be told from another, that is by the source text and not by a count.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "backend/vm_code.h"

namespace jird::c {

using PieceId = ir::Id<struct Piece>;

struct Piece {
  std::string name;
  vm::SegmentId first;
  vm::SegmentId end;
};

// Adds a number to a name that has been given before.
class UniqueNames {
 public:
  std::string operator()(const std::string& name);

 private:
  std::unordered_map<std::string, uint32_t> counts_;
};

class Pieces {
 public:
  // Every name starts with `prefix`.
  Pieces(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
         std::string_view prefix);

  // They are numbered in the order of their procedures' names, which keeps a module together.
  [[nodiscard]] size_t size() const { return pieces_.size(); }
  const Piece& operator[](PieceId id) const { return pieces_[id]; }
  [[nodiscard]] PieceId of(vm::SegmentId segment) const { return piece_of_[segment]; }
  // Its first piece, which has its name.
  [[nodiscard]] PieceId of(ir::FunctionId function) const {
    return piece_of_[code_.procedures[function].first];
  }

 private:
  void cut(const vm::Procedure& procedure, const std::string& name, const SourceMap& sources);

  const vm::Code& code_;
  ir::Table<PieceId, Piece> pieces_;
  ir::Table<vm::SegmentId, PieceId> piece_of_;
};

}  // namespace jird::c
