;; A file must exist, and must not include itself.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(include "lib/nowhere.scm")
(include "lib/includes-itself.scm")
;; CHECK: bad-include.scm:5:10: error: cannot read lib/nowhere.scm: No such file
;; CHECK: lib/includes-itself.scm:1:10: error: these files include each other
