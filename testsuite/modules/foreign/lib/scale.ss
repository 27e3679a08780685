(import :std/foreign)
(export scale crc)
(begin-ffi (scale crc)
  (##meta-info ld-options "-lz")
  (c-declare "#include <zlib.h>\n#include \"scale.h\"")
  (define-c-lambda scale (int) int "___return(FACTOR * ___arg1);")
  (define-c-lambda crc (nonnull-char-string) unsigned-long
    "___return(crc32(0, ___arg1, strlen(___arg1)));"))
