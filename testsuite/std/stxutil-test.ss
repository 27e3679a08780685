(import :std/stxutil :std/test (for-syntax :std/stxutil))
(export stxutil-test)

(defsyntax (predicate-of stx)
  (syntax-case stx () ((_ name) (format-id #'name "~a~a" #'name "?"))))

(def stxutil-test
  (test-suite "stxutil"
    (test-case "names are made only if they are in use"
      (check [(maybe-make-symbol 'ca "r") (maybe-make-keyword "ke" 'y)] => '(car key:))
      (check (map (lambda (_) (maybe-make-symbol "unheard" "-of")) [1 2])
             => ["unheard-of" "unheard-of"]))
    (test-case "format-id sees the bindings of its context"
      (def (mine? value) 'local)
      (check [((predicate-of pair) 1) ((predicate-of mine) 1)] => [#f 'local]))))
