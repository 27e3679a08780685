(import :std/test :std/error :std/io/interface :std/io/bio/api :std/io/strio/api)
(export strio-test)

(def text (string-append "aé中😀\r\n" (make-string 2000 #\λ) "\nend"))

(defrule (with-each-reader reader body ...)
  (for-each (lambda (source)
              (using (reader (open-buffered-string-reader source 16) : BufferedStringReader)
                body ...))
            [text (string->utf8 text) (open-input-string text)
             (open-buffered-reader (open-input-u8vector (string->utf8 text)) 17)]))

(def strio-test
  (test-suite "buffered text"
    (test-case "characters and lines"
      (with-each-reader in
        (check (in.peek-char-inline) => #\a)
        (check (in.read-char) => #\a)
        (in.put-back [#\x #\中])
        (check (in.read-line '(#\return #\newline)) => "x中é中😀")
        (check-exception (in.read-line #\newline #f 10) io-error?)
        (check (in.read-line #\newline #t) => (string-append (make-string 1990 #\λ) "\n"))
        (check (in.read-line) => "end")
        (check (in.read-char-inline) => #!eof))
      (check (string-ref text 0) => #\a))
    (test-case "ranges"
      (with-each-reader in
        (let (into (make-string 3000 #\-))
          (in.skip 1)
          (check (BufferedStringReader-read-line (in.delimit 2)) => "é中")
          (check (in.read-string into 1 1001 1000) => 1000)
          (check (substring into 0 5) => "-😀\r\nλ")
          (check-exception (in.read-string into 0 3000 3000) premature-end-of-input-error?)
          (in.close)
          (check-exception (in.read-char) io-closed-error?))))
    (test-case "ill-formed bytes"
      (check (BufferedStringReader-read-line (open-buffered-string-reader #u8(65 255 66)))
             => "A\xfffd;B"))
    (test-case "writing to memory"
      (using (out (open-buffered-string-writer #f 16) : BufferedStringWriter)
        (check (out.write-char-inline #\中) => 1)
        (check (out.write-line text) => (+ (string-length text) 1))
        (out.close)
        (check (get-buffer-output-string-chunks out) => [(string-append "中" text "\n")])
        (check-exception (out.write-char #\a) io-closed-error?)))
    (test-case "writing bytes"
      (let (port (open-output-u8vector))
        (using (out (open-buffered-string-writer (open-buffered-writer port))
                    : BufferedStringWriter)
          (out.write-string text 1 3)
          (check (get-output-u8vector port) => #u8())
          (out.flush)
          (check (get-output-u8vector port) => (string->utf8 "é中")))))
    (test-case "writing to a port"
      (let (port (open-output-string))
        (check (StringWriter-write-string (open-string-writer port) text) => (string-length text))
        (check (get-output-string port) => text)))
    (test-case "only UTF-8"
      (check-exception (open-string-reader #u8() encoding: 'UTF-16) contract-violation-error?))))
