(import :std/test :std/text/utf8)
(export utf8-test)

(def utf8-test
  (test-suite "UTF-8"
    (test-case "ranges"
      (check (string->utf8 "aé😀" 1) => #u8(195 169 240 159 152 128))
      (check (utf8-decode #u8(97 195 169 98) 1 3) => "é")
      (check [(string-utf8-length "aéλ€") (string-utf8-length "aé" 0 1)] => [8 1])
      (check-exception (utf8->string #u8(97) 0 2) exception?))
    (test-case "ill-formed bytes"
      (check (utf8->string #u8(97 255 98)) => "a\uFFFDb")
      (check-exception (utf8->string #u8(97 226 130)) error?))))
