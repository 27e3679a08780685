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
};

struct Location {
  const SourceFile* file;
  uint32_t line;          // from 1
  uint32_t column;        // from 1, in characters
  std::string_view text;  // the line, without its ending
};

class SourceMap {
 public:
  const SourceFile& add(std::string path, std::string text, bool is_library);
  [[nodiscard]] Location locate(Span span) const;
  // False for an empty span, and for one in jird's own library.
  [[nodiscard]] bool is_user_code(Span span) const;

 private:
  std::deque<SourceFile> files_;
};

}  // namespace jird
