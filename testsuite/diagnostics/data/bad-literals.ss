;; Each is reported, in one run.
;; RUN: jird check %s
;; STATUS: 1
(def samples #s16(1 40000))
(def weights #f64(.5 1))
(def knot '#0=(a #&#0#))
}
(def letter "\u3b")
(def text #<<END
with no end
;; CHECK: :4:21: error: an s16vector holds exact integers from -32768 to 32767
;; CHECK: :5:22: error: an f64vector holds inexact real numbers
;; CHECK: :6:20: error: a literal box cannot be part of a cycle
;; CHECK: :7:1: error: this brace closes nothing
;; CHECK: :8:14: error: this escape has too few hex digits
;; CHECK: :9:11: error: unterminated here-string
