;; Reading goes on after each fault.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
'(1 . 2 3)
'#u8(1 256)
'(#0=a #1#)
'#0=#0#
;; CHECK: bad-data.scm:5:5: error: a dot must stand
;; CHECK: bad-data.scm:6:8: error: a bytevector holds only
;; CHECK: bad-data.scm:7:8: error: `#1#` refers to no earlier
;; CHECK: bad-data.scm:8:2: error: this label stands for nothing
