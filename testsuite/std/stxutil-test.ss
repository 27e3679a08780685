(import :std/test (for-syntax :std/stxutil))
(export stxutil-test)

(defsyntax (predicate-of stx)
  (syntax-case stx () ((_ name) (format-id #'name "~a~a" #'name "?"))))

(def stxutil-test
  (test-suite "stxutil"
    (test-case "format-id sees the bindings of its context"
      (def (mine? value) 'local)
      (check [((predicate-of pair) 1) ((predicate-of mine) 1)] => [#f 'local]))))
