#include "frontend/source.h"

#include <algorithm>

namespace jird {
namespace {

constexpr size_t kStretchBytes = 256;

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

uint32_t count_characters(std::string_view text) {
  return static_cast<uint32_t>(std::ranges::count_if(text, starts_character));
}

uint32_t characters_up_to(const SourceFile& file, size_t offset) {
  const size_t rest = offset % kStretchBytes;
  return file.characters_before[offset / kStretchBytes] +
         count_characters(std::string_view(file.text).substr(offset - rest, rest));
}

}  // namespace

const SourceFile& SourceMap::add(std::string path, std::string text, bool is_library) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());

  std::vector<uint32_t> line_starts{0};
  for (uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) line_starts.push_back(i + 1);
  }
  std::vector<uint32_t> characters_before{0};
  for (size_t at = 0; at + kStretchBytes <= text.size(); at += kStretchBytes) {
    characters_before.push_back(characters_before.back() +
                                count_characters(std::string_view(text).substr(at, kStretchBytes)));
  }
  const uint32_t first_offset = next_offset_;
  // The end of a file is a place in it too.
  next_offset_ += text.size() + 1;
  files_.push_back({std::move(path), std::move(text), is_library, first_offset,
                    std::move(line_starts), std::move(characters_before)});
  return files_.back();
}

const SourceFile& SourceMap::file_of(Span span) const {
  return *std::prev(std::ranges::upper_bound(files_, span.begin, {}, &SourceFile::first_offset));
}

Location SourceMap::locate(Span span) const {
  const SourceFile& file = file_of(span);
  const uint32_t offset = span.begin - file.first_offset;
  const auto next_line = std::ranges::upper_bound(file.line_starts, offset);
  const uint32_t start = *std::prev(next_line);
  const size_t end = next_line == file.line_starts.end() ? file.text.size() : *next_line;

  std::string_view line = std::string_view(file.text).substr(start, end - start);
  const uint32_t column = 1 + characters_up_to(file, offset) - characters_up_to(file, start);
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  return {&file, static_cast<uint32_t>(next_line - file.line_starts.begin()), column, line};
}

std::string_view SourceMap::text_of(Span span) const {
  const SourceFile& file = file_of(span);
  return std::string_view(file.text).substr(span.begin - file.first_offset, span.end - span.begin);
}

Span SourceMap::span_at(std::string_view path, uint32_t line, uint32_t column) const {
  const auto file = std::ranges::find(files_.rbegin(), files_.rend(), path, &SourceFile::path);
  if (file == files_.rend() || line == 0 || line > file->line_starts.size()) return {};
  for (uint32_t at = file->line_starts[line - 1]; at < file->text.size(); ++at) {
    if (starts_character(file->text[at]) && --column == 0) {
      return {file->first_offset + at, file->first_offset + at + 1};
    }
  }
  return {};
}

bool SourceMap::is_user_code(Span span) const { return span && !file_of(span).is_library; }

}  // namespace jird
