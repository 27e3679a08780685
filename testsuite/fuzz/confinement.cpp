// The linker sends the calls of `fopen` and `open` here.
#include "testsuite/fuzz/confinement.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <cstdarg>
#include <cstdio>

namespace jird::fuzz {
namespace {

thread_local bool is_confined = false;

bool refuses_reading(const char* path) {
  if (!is_confined || is_in_current_folder(path)) return false;
  errno = EACCES;
  return true;
}

}  // namespace

Confinement::Confinement() { is_confined = true; }
Confinement::~Confinement() { is_confined = false; }

bool is_in_current_folder(const std::filesystem::path& path) {
  static const std::filesystem::path kFolder = std::filesystem::current_path();
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::weakly_canonical(kFolder / path, error);
  return !error && std::ranges::mismatch(kFolder, whole).in1 == kFolder.end();
}

extern "C" {

FILE* __real_fopen(const char* path, const char* mode);
int __real_open(const char* path, int flags, ...);

FILE* __wrap_fopen(const char* path, const char* mode) {
  return mode[0] == 'r' && refuses_reading(path) ? nullptr : __real_fopen(path, mode);
}

int __wrap_open(const char* path, int flags, ...) {
  if ((flags & O_CREAT) == 0) return refuses_reading(path) ? -1 : __real_open(path, flags);
  va_list rest;
  va_start(rest, flags);
  const int mode = va_arg(rest, int);
  va_end(rest);
  return __real_open(path, flags, mode);
}
}

}  // namespace jird::fuzz
