(define-library (lib assembled)
  (import (scheme base))
  (include-library-declarations "parts/declarations.scm")
  (cond-expand
    (jird (export chosen) (begin (define chosen 'jird)))
    (else (export nothing))))
