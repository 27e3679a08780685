// Source files, and places in them.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace jird {

// A range of bytes. The files of a compilation share one space of offsets, in which 0 is nowhere.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  explicit operator bool() const { return begin != 0; }
};

struct SourceFile {
  std::string path;  // as messages show it
  std::string text;
  bool is_library = false;  // part of jird's own library
  uint32_t first_offset = 0;
  std::vector<uint32_t> line_starts;
  // For each stretch of the text, so that a column in a very long line is soon found.
  std::vector<uint32_t> characters_before;
};

struct Location {
  const SourceFile* file;
  uint32_t line;          // from 1
  uint32_t column;        // from 1, in characters
  std::string_view text;  // the line, without its ending
};

class SourceMap {
 public:
  static constexpr size_t kMaxBytes = size_t{256} << 20;

  // Drops a byte order mark.
  const SourceFile& add(std::string path, std::string text, bool is_library);
  // These three take a span that is not empty.
  [[nodiscard]] const SourceFile& file_of(Span span) const;
  [[nodiscard]] Location locate(Span span) const;
  [[nodiscard]] std::string_view text_of(Span span) const;
  // One character of the latest file with that path. Empty if there is no such place.
  [[nodiscard]] Span span_at(std::string_view path, uint32_t line, uint32_t column) const;
  // False for an empty span, and for one in jird's own library.
  [[nodiscard]] bool is_user_code(Span span) const;
  // The bytes of all files so far.
  [[nodiscard]] size_t size() const { return next_offset_; }

 private:
  std::deque<SourceFile> files_;
  uint32_t next_offset_ = 1;
};

}  // namespace jird
