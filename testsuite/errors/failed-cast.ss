;; RUN: jird run %s
;; STATUS: 70
;; A failed cast names the missing method, and the call that asked for the view.
(interface Shape (area) (scale factor))
(defstruct Blob ())
(defmethod {area Blob} (lambda (self) 1))
(displayln (Shape-area (Blob)))
;; CHECK: failed-cast.ss:7:12: error: cannot cast to Shape: there is no method scale
