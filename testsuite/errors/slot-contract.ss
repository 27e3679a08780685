;; RUN: jird run %s
;; STATUS: 70
(defclass Box ((size : :fixnum := 1)))
(def (pack size) (Box size: size))
(pack (car (command-line)))
;; CHECK: slot-contract.ss:4:18: error: make-Box: contract violation: size must be of type :fixnum
