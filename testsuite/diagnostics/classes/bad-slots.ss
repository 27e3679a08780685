;; RUN: jird check %s
;; STATUS: 1
(defstruct line (start end))
(defclass Tag (text))
(def (f (l : line)) l.middle)
(def (g (l : line)) l.start.x)
(def (h l) (match l ((line a b c) a)))
(def (i l) (match l ((Tag size: a) a)))
;; CHECK: bad-slots.ss:5:21: error: `line` has no slot `middle`
;; CHECK: bad-slots.ss:6:21: error: the slot `start` has no declared type
;; CHECK: bad-slots.ss:7:32: error: this is one part too many
;; CHECK: bad-slots.ss:8:27: error: `Tag` has no slot `size`
