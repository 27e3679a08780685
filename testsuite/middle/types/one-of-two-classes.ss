;; RUN: jird ir --after=types %s
;; What is one of two structs, and not the first, is the second.
(export main)
(defstruct dot (x))
(defstruct dash (length))
(def (main . args)
  (let (mark (if (null? args) (make-dot 1) (make-dash 2)))
    (displayln mark)
    (if (dot? mark) (dot-x mark) (dash-length mark))))
;; CHECK: %record?(
;; CHECK-NOT: {{check.record}}
