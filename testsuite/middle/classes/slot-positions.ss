;; RUN: jird ir --after=classes %s
;; A slot has a fixed position unless its class is a mixin somewhere.
(export main)
(defclass Named (name))
(defclass Sized (size))
(defclass (File Named Sized) ())
(def (both (file : File)) (using ((file : Sized) (named file : Named)) [file.size named.name]))
(def (main) (both (File)))
;; CHECK-LABEL: fn $both(
;; CHECK: = %record-ref(
;; CHECK: = %mixin-ref(
