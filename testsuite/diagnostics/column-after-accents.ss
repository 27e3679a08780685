;; RUN: jird check %s
;; STATUS: 1
;; A column counts characters, also across the stretches for which their number is kept.
(list "λ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€éλ€é" missing)
;; CHECK: :4:82: error:
