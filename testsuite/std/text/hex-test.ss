(import :std/test :std/text/hex)
(export hex-test)

(def hex-test
  (test-suite "hex"
    (test-case "both ways"
      (check (hex-encode #u8(9 0 171 255) 1) => "00abff")
      (check (map hex-decode ["" "00aBFf" "abc"]) => [#u8() #u8(0 171 255) #u8(10 188)]))
    (test-case "mistakes"
      (check (map unhex* (string->list "/:@G`gλ")) => (make-list 7 #f))
      (check-exception (hex-decode "0x") contract-violation-error?)
      (check-exception (hex-encode #u8(1) 0 2) exception?))))
