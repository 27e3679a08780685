#include "frontend/interface/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#ifndef JIRD_WITHOUT_ZSTD
#include <zstd.h>
#endif

#include <new>

#include "frontend/interface/bytes.h"

namespace jird::interface {
namespace {

constexpr size_t kHeaderSize = 24;
constexpr uint32_t kSkippableFrame = 0x184D2A50;

std::string header_for(std::string_view frame, uint64_t stamp) {
  ByteWriter header;
  header.fixed<uint32_t>(kSkippableFrame);
  header.fixed<uint32_t>(2 * sizeof(uint64_t));
  header.fixed(stamp);
  header.fixed(hash_bytes(frame));
  return header.bytes;
}

}  // namespace

uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string pack_uncompressed(std::string_view content, uint64_t stamp) {
  return header_for(content, stamp).append(content);
}

std::string pack(std::string_view content, uint64_t stamp) {
#ifdef JIRD_WITHOUT_ZSTD
  return pack_uncompressed(content, stamp);
#else
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  const size_t size = ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(),
                                    ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  frame.resize(size);
  return header_for(frame, stamp) + frame;
#endif
}

std::optional<std::string> unpack(std::string_view bytes, uint64_t stamp) {
  if (bytes.size() <= kHeaderSize) return std::nullopt;
  const std::string_view frame = bytes.substr(kHeaderSize);
  if (!bytes.starts_with(header_for(frame, stamp))) return std::nullopt;
#ifdef JIRD_WITHOUT_ZSTD
  // A compiled module is always compressed.
  return stamp == kCompilerStamp ? std::optional<std::string>(frame) : std::nullopt;
#else
  // The codes for errors are larger still. Offsets in the content have 32 bits.
  const uint64_t declared_size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (declared_size > UINT32_MAX) return std::nullopt;
  std::string content(declared_size, '\0');
  const size_t size = ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size());
  if (size != content.size()) return std::nullopt;
  return content;
#endif
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::optional<std::string> read_file(const std::filesystem::path& path) {
  // Opening a named pipe must not wait for a writer.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return std::nullopt;
  std::optional<std::string> bytes;
  if (struct stat status{}; fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
    bytes.emplace(status.st_size, '\0');
    if (read(file, bytes->data(), bytes->size()) != status.st_size) bytes.reset();
  }
  close(file);
  return bytes;
}

}  // namespace jird::interface
