(import :std/misc/uuid :std/test)
(export uuid-test)

(def text "00010203-0405-0607-0809-0a0b0c0d0eff")

(def uuid-test
  (test-suite "misc/uuid"
    (test-case "conversions"
      (check (uuid->u8vector (UUID text)) => #u8(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 255))
      (check (uuid->string (UUID (string-upcase text))) => text)
      (check (UUID (string->symbol text)) => (UUID text))
      (check (uuid-hash (UUID text)) => (uuid-hash (UUID text))))
    (test-case "random ones"
      (check (uuid=? (random-uuid) (random-uuid)) => #f)
      (check (string-ref (uuid->string (random-uuid)) 14) => #\4))
    (test-case "mistakes"
      (for-each (lambda (value) (check-exception (UUID value) contract-violation-error?))
                ["" (string-set text 0 #\g) (string-set text 8 #\0) #u8(1) 5]))))
