(import :std/test :std/text/utf32)
(export utf32-test)

(def utf32-test
  (test-suite "UTF-32"
    (test-case "orders and marks"
      (check (string->utf32 "😀") => #u8(0 1 246 0))
      (check (utf32->string (string->utf32 "aλ" 'little #t)) => "aλ"))
    (test-case "mistakes"
      (check-exception (utf32->string #u8(0 17 0 0)) exception?)
      (check-exception (utf32->string #u8(0 0 0)) exception?))))
