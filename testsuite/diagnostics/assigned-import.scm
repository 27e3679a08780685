;; An import cannot be assigned.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(set! car cdr)
(set! map 1)
;; CHECK: assigned-import.scm:5:7: error: cannot assign `car`, because it is imported
;; CHECK: assigned-import.scm:6:7: error: cannot assign `map`
