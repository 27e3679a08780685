;; The faulty binding is named, and not the start of the form.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(let ((width 3)
      (height 4 5))
  width)
(let ((low 1)
      (low 2))
  low)
;; CHECK: bad-let.scm:6:7: error: expected a binding (name value), but got `(height 4 5)`
;; CHECK: bad-let.scm:9:8: error: `low` is bound twice
;; CHECK: bad-let.scm:8:8: note: first bound here
