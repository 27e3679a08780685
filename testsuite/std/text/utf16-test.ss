(import :std/test :std/text/utf16)
(export utf16-test)

(def utf16-test
  (test-suite "UTF-16"
    (test-case "orders and marks"
      (check (string->utf16 "a😀") => #u8(0 97 216 61 222 0))
      (check (string->utf16 "a" 'little #t) => #u8(255 254 97 0))
      (check (map utf16->string [#u8() #u8(0 97) #u8(255 254 97 0)]) => ["" "a" "a"])
      (check (utf16->string #u8(254 255 0 97) 'big #t) => "\uFEFFa"))
    (test-case "mistakes"
      (check-exception (utf16->string #u8(216 61)) exception?)
      (check-exception (string->utf16 "a" 'middle) contract-violation-error?))))
