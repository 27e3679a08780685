(import :std/misc/ports :std/sugar :std/test)
(export ports-test)

(def (call-with-scratch-file use)
  (let (folder (create-temporary-directory (path-expand "ports" (getenv "TMPDIR" "/tmp"))))
    (unwind-protect (use (path-expand "file" folder)) (delete-file-or-directory folder #t))))

(def ports-test
  (test-suite "misc/ports"
    (test-case "whole ports"
      (check (call-with-input "" read-all-as-string) => "")
      (check (with-input (in "a:b") (read-all-as-lines in separator: #\:)) => ["a" "b"])
      (check (call-with-input #u8(1 2) read-all-as-u8vector) => #u8(1 2))
      (let (text (make-string 70000 #\λ))
        (check (with-output (out #f) (copy-port (open-input-string text) out)) => text))
      (check (call-with-output-u8vector (cut copy-port (open-input-u8vector #u8(255 0)) <>))
             => #u8(255 0)))
    (test-case "files"
      (call-with-scratch-file
       (lambda (path)
         (write-file-string path "é")
         (write-file-lines path ["b" "c"] settings: [append: #t] newline-ending: #f)
         (check (read-file-string path) => "é\nb\nc")
         (check (read-file-lines path) => ["é" "b" "c"])
         (call-with-output path #u8(7))
         (check (read-file-u8vector path) => #u8(7))
         (check-exception (write-file-string (path-expand "below" path) "") os-exception?))))
    (test-case "outputs"
      (check-output (begin (writeln "a") (call-with-output #t "b")) "\"a\"\nb")
      (check-exception (call-with-output 1 "") contract-violation-error?)
      (check-exception (output-contents 1) contract-violation-error?))
    (test-case "a password that comes from no terminal"
      (check-output (display (read-password (open-input-string "word\nnext") prompt: "? "))
                    "? word"))
    (test-case "destroy closes"
      (let (port (open-input-string ""))
        (with-destroy port (check (char-port-eof? port) => #t))
        (check (input-port-open? port) => #f)))))
