;; Import sets name only what is there, and each name has one meaning.
;; RUN: jird check %s
;; STATUS: 1
(import (only (lib shapes) square-aria)
        (scheme base)
        (rename (lib shapes) (square-area car)))
;; CHECK: bad-import-set.scm:4:28: error: `square-aria` is not in (lib shapes); did you mean `square-area`?
;; CHECK: bad-import-set.scm:6:9: error: `car` is imported twice, with different meanings
;; CHECK: bad-import-set.scm:5:9: note: first imported here
