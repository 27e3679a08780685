(import :std/test :std/text/zlib)
(export zlib-test)

(def (sample size)
  (let (bytes (make-u8vector size))
    (do ((i 0 (1+ i))) ((= i size) bytes)
      (u8vector-set! bytes i (modulo (* i (quotient i 1000)) 251)))))

(def (fails-with? text)
  (lambda (error) (string-contains (error-message error) text)))

(def zlib-test
  (test-suite "zlib"
    (test-case "data comes back, at and around the size of a block"
      (for-each (lambda (size)
                  (def bytes (sample size))
                  (check (equal? (uncompress (compress bytes)) bytes) => #t)
                  (check (equal? (uncompress (compress-gz bytes 0)) bytes) => #t))
                '(0 1 65535 65536 65537 200000)))
    (test-case "the formats are the standard ones"
      (check (compress "abc") => #u8(120 156 75 76 74 6 0 2 77 1 39))
      (check (subu8vector (compress-gz "abc") 0 3) => #u8(31 139 8)))
    (test-case "ports"
      (def bytes (sample 50000))
      (def packed (compress-gz (open-input-u8vector bytes) 0))
      (check (equal? (uncompress (open-input-u8vector packed)) bytes) => #t))
    (test-case "every member of a gzip file is read"
      (check (utf8->string (uncompress (u8vector-append (compress-gz "a") (compress-gz "λ"))))
             => "aλ"))
    (test-case "bad input"
      (check-exception (uncompress #u8(1 2 3 4)) (fails-with? "corrupt"))
      (check-exception (uncompress (subu8vector (compress "abc") 0 8)) (fails-with? "too early"))
      (check-exception (compress "abc" 10) (fails-with? "level"))
      (check-exception (compress 'abc) (fails-with? "expected a u8vector")))
    (test-case "the limit"
      (def packed (compress (make-u8vector 1000 0)))
      (check (u8vector-length (uncompress packed limit: 1000)) => 1000)
      (check-exception (uncompress packed limit: 999) (fails-with? "limit")))))
