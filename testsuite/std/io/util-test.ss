(import :std/test :std/error :std/io/interface :std/io/bio/api :std/io/strio/api :std/io/util
        :std/io/delimited :std/io/dummy :std/io/port)
(export util-test)

(def bytes (list->u8vector (map (cut modulo <> 251) (iota 5000))))

(def util-test
  (test-suite "copying, delimiting, ports and dummies"
    (test-case "copying bytes"
      (let (out (open-buffered-writer #f))
        (check (io-copy! (open-buffered-reader bytes) out) => 5000)
        (check (get-buffer-output-u8vector out) => bytes)))
    (test-case "copying a part of some text"
      (let (out (open-buffered-string-writer #f))
        (check (io-copy! (delimited-string-reader (open-string-reader "é中abc") 3) out 16) => 3)
        (check (get-buffer-output-string out) => "é中a")))
    (test-case "a delimited reader takes no more than its part"
      (let* ((port (open-input-u8vector bytes))
             (part (delimited-reader (make-raw-binary-input-port port) 3)))
        (check-exception (Reader-read part (make-u8vector 9) 0 9 4) premature-end-of-input-error?)
        (check (read-u8 port) => 3)
        (Reader-close part)
        (check (input-port-open? port) => #f)))
    (test-case "cooked ports"
      (let (in (make-cooked-textual-input-port (open-input-string "a\nb")))
        (check [(cooked-textual-input-port? in) (cooked-binary-input-port? in)] => [#t #f])
        (check (BufferedStringReader-read-line in) => "a")))
    (test-case "dummies"
      (check (io-copy! dummy-reader dummy-writer) => 0)
      (check (io-copy! (open-string-reader "abc") dummy-string-writer) => 3)
      (check-exception (StringReader-read-string dummy-string-reader (make-string 1) 0 1 1)
                       io-error?))
    (test-case "a writer for the time of a call"
      (check (with-buffered-writer (out #f) (out.write-string "é")) => "é")
      (check-output (with-buffered-writer (out #t) (out.write-line "shown")) "shown\n"))))
