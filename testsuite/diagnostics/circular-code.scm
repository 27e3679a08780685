;; Only a literal may be circular.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
#0=(list #0#)
#0=(list . #0#)
;; CHECK: circular-code.scm:5:10: error: only a literal may be circular
;; CHECK: circular-code.scm:6:4: error: only a literal may be circular
