;; A private name points to its definition.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base) (lib shapes))
(multiply 3 4)
;; CHECK: not-exported.scm:5:2: error: `multiply` is not defined
;; CHECK: lib/shapes.sld:5:14: note: (lib shapes) defines it, but does not export it
