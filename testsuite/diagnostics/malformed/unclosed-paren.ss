;; The definition of area lacks its last parenthesis; name the opener, not the end of the file.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(def (area width height)
  (let ((result (* width height)))
    result)

(def (main . args)
  (displayln (area 3 4)))
;; CHECK: unclosed-paren.ss:6:{{[0-9]+}}: error: this parenthesis is never closed
;; CHECK-NOT: error:
