;; RUN: jird run %s
;; STATUS: 70
(defstruct cat ())
(defstruct dog ())
(defmethod {bark dog} void)
(for-each (lambda (pet) {bark pet}) [(dog) (cat)])
;; CHECK: missing-method.ss:6:25: error: there is no method bark for #<cat>
