;; The string runs to the end of the file; name the line where it starts.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(def (greet name)
  (displayln
    "hello, name))

(def (main . args)
  (greet 'world))
;; CHECK: unterminated-string.ss:8:{{[0-9]+}}: error: unterminated string
;; CHECK-NOT: error:
