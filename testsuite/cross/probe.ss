;; What differs between targets. harness/cross.py knows what it must print.
(import :std/foreign :std/os/fcntl :std/os/fdio ./lib/kernel (for-syntax ./lib/kernel))
(export main)

(defsyntax (where-macros-run stx)
  (string-append (symbol->string (kernel)) " " (cond-expand (aarch64 "aarch64") (x86_64 "x86_64"))))

(begin-ffi (c-directory-flag)
  (c-declare "#include <fcntl.h>")
  (define-c-lambda c-directory-flag () int "___return(O_DIRECTORY);"))

(def (main)
  (displayln (kernel) " " (cond-expand (aarch64 "aarch64") (x86_64 "x86_64")) " "
             (cond-expand (musl "musl") (gnu-linux "gnu") (else "")))
  (displayln (system-type-string))
  (displayln (where-macros-run))
  (displayln O_DIRECTORY " " (c-directory-flag))
  (let* ((base (+ 2 (length (command-line))))
         (large (expt base 1000)))
    (displayln (modulo large 1000000007) " " (string-length (number->string large)) " "
               (= (string->number (number->string large)) large) " "
               (= (exact-integer-sqrt-floor large) (expt base 500)) " "
               (/ (* large 10) (* (expt base 999) 4)) " " (/ 1. base))))

(def (exact-integer-sqrt-floor n)
  (let-values (((root rest) (exact-integer-sqrt n))) root))
