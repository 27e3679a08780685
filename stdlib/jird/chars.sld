;; Comparisons of characters. Their classes and cases are primitives.
(define-library (jird chars)
  (export char=? char<? char>? char<=? char>=?
          char-ci=? char-ci<? char-ci>? char-ci<=? char-ci>=?)
  (import (jird core) (jird syntax) (jird templates))
  (begin
    (define-open-coded char=? %char=? (%comparison :char %char=?))
    (define-open-coded char<? %char<? (%comparison :char %char<?))
    (define-open-coded char>? %char>? (%comparison :char %char>?))
    (define-open-coded char<=? %char<=? (%comparison :char %char<=?))
    (define-open-coded char>=? %char>=? (%comparison :char %char>=?))

    (define-syntax %folded-comparison
      (syntax-rules ()
        ((_ test) (%comparison :char (lambda (a b) (test (char-foldcase a) (char-foldcase b)))))))

    ;; As `char=?`, in either case.
    (define char-ci=? (%folded-comparison %char=?))
    ;; As `char<?`, in either case.
    (define char-ci<? (%folded-comparison %char<?))
    ;; As `char>?`, in either case.
    (define char-ci>? (%folded-comparison %char>?))
    ;; As `char<=?`, in either case.
    (define char-ci<=? (%folded-comparison %char<=?))
    ;; As `char>=?`, in either case.
    (define char-ci>=? (%folded-comparison %char>=?))))
