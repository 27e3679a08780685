;; RUN: jird gxi %s
;; The procedures of a script are checked, and its variables may come to hold anything.
(def (shout) (string-upcase 'name))
(def size 1)
(def (measure) (string-length size))
(def size "four")
(displayln (measure))
(eval '(lambda () (car 5)))
;; CHECK: 4
;; CHECK-NOT: .ss:
;; CHECK: .ss:3:14: warning: `string-upcase` needs a string, but gets a symbol
;; CHECK-NOT: warning
