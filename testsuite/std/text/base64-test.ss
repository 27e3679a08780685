(import :std/test :std/text/base64)
(export base64-test)

(def base64-test
  (test-suite "base64"
    (test-case "each length"
      (for-each (lambda (plain coded)
                  (check (base64-encode (string->bytes plain)) => coded)
                  (check (bytes->string (base64-decode coded nopadding-ok?: #f)) => plain))
                ["" "j" "ji" "jir" "jird"] ["" "ag==" "amk=" "amly" "amlyZA=="]))
    (test-case "options"
      (check (base64-encode #u8(251 255) urlsafe?: #t padding?: #f) => "-_8")
      (check (base64-decode "-_8" urlsafe?: #t) => #u8(251 255))
      (check (subu8vector->base64-string #u8(0 106 105 114 100) 1 5 width: 4) => "amly\nZA==")
      (let (bytes (list->u8vector (iota 256)))
        (check (base64-decode (base64-encode bytes width: 7)) => bytes)))
    (test-case "mistakes"
      (for-each (lambda (text) (check-exception (base64-decode text) error?))
                ["a" "ag=" "ag===" "ag==ag==" "a*==" "-_8" "amlλ" "am\x0;ly"])
      (check-exception (base64-decode "ag" nopadding-ok?: #f) error?))))
