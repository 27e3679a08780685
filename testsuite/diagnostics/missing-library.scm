;; Each missing library is named.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base)
        (scheme nonesuch)
        (lib nowhere)
        (jird core))
(from-nowhere)
;; CHECK: missing-library.scm:5:9: error: there is no library (scheme nonesuch)
;; CHECK: missing-library.scm:6:9: error: there is no library (lib nowhere)
;; CHECK: note: looked for lib/nowhere.sld in .
;; CHECK: missing-library.scm:7:9: error: (jird core) is internal to jird
;; CHECK-NOT: from-nowhere
