;; An R7RS program imports Gerbil modules. Where the two differ, (scheme base) wins.
;; RUN: jird run --interpret %s
(import (gerbil core) (scheme base) (std sugar) (prefix (lib numbers) n-) (lib show))
(def (add a (b 10)) (+ a b))
(show (add n-one) (n-twice 4) (if-let (x #f) x 'none) (symbol? 'key:))
;; CHECK: (11 8 none #t)
