(import :std/test :std/text/base58)
(export base58-test)

(def base58-test
  (test-suite "base58"
    (test-case "both ways"
      (for-each (lambda (bytes text)
                  (check (base58-encode bytes) => text)
                  (check (base58-decode text) => bytes))
                [#u8() #u8(0) #u8(57) #u8(0 0 58) #u8(1 0)] ["" "1" "z" "1121" "5R"])
      (check (base58-encode #u8(57) base58-flickr-alphabet) => "Z")
      (let (bytes (random-bytes 500)) (check (base58-decode (base58-encode bytes)) => bytes)))
    (test-case "a character outside the alphabet"
      (check-exception (base58-decode "10") contract-violation-error?))))
