#include "backend/c/pieces.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "backend/c/text.h"
#include "runtime/symbols.h"

namespace jird::c {
namespace {

constexpr size_t kMostSegmentsInOnePiece = 16;
// One in so many forms starts a piece.
constexpr uint32_t kPieceSpacing = 4;

// Stands for a form, wherever it moves, as long as its start is not edited.
uint32_t hash_form(const SourceMap& sources, Span span) {
  constexpr size_t kHashedBytes = 40;
  if (!span) return 0;
  return static_cast<uint32_t>(hash_text(sources.text_of(span).substr(0, kHashedBytes))) >> 8;
}

std::string plain_name(const ir::Function& function) {
  const bool is_home = !function.name.empty() && function.home.ends_with(function.name);
  return identifier(function.home) + (is_home ? "" : "__" + identifier(function.name));
}

}  // namespace

// `Zn`, `Zs` and `Zt` are no escapes, so a name that has one is no other text's.
std::string UniqueNames::operator()(const std::string& name) {
  const uint32_t earlier = counts_[name]++;
  return earlier == 0 ? name : fmt::format("{}Zn{}", name, earlier);
}

Pieces::Pieces(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
               std::string_view prefix)
    : code_(code), piece_of_(code.segments.size()) {
  std::vector<std::pair<std::string, ir::FunctionId>> named;
  std::unordered_map<std::string, size_t> namesakes;
  for (const ir::FunctionId id : program.live) {
    ++namesakes[named.emplace_back(std::string(prefix) + plain_name(program[id]), id).first];
  }
  for (auto& [name, id] : named) {
    const Span span = program[id].origin.span;
    if (namesakes[name] > 1 && span) name += fmt::format("Zt{:x}", hash_form(sources, span));
  }
  std::ranges::sort(named);
  UniqueNames unique;
  for (const auto& [name, id] : named) cut(code.procedures[id], unique(name), sources);
}

void Pieces::cut(const vm::Procedure& procedure, const std::string& name,
                 const SourceMap& sources) {
  const bool is_long = procedure.end.index - procedure.first.index > kMostSegmentsInOnePiece;
  PieceId piece = pieces_.add({name, procedure.first, procedure.end});
  std::unordered_set<uint32_t> seen{0};
  for (vm::SegmentId id = procedure.first; id != procedure.end; ++id.index) {
    const uint32_t hash = is_long ? hash_form(sources, code_.segments[id].origin.span) : 0;
    if (id > procedure.body && hash % kPieceSpacing == 0 && seen.insert(hash).second) {
      pieces_[piece].end = id;
      piece = pieces_.add({fmt::format("{}Zs{:x}", name, hash), id, procedure.end});
    }
    piece_of_[id] = piece;
  }
}

}  // namespace jird::c
