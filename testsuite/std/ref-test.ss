(import :std/test :std/ref :std/generic)
(export ref-test)

(defstruct point (x))
(defstruct squares ())

(def ref-test
  (test-suite "generic access"
    (test-case "follows a path"
      (def data [(vector (hash ("k" (point 1))) (u8vector 7))])
      (check [(ref data 0 0 "k" 'x) (~ data 0 1 0)] => '(1 7))
      (set! (ref data 0 0 "k" 'x) 2)
      (set! (~ data 0 1) 'gone)
      (check [(ref data 0 0 "k" 'x) (ref data 0 1)] => '(2 gone))
      (check-exception (ref data 1) true)
      (check-exception (ref 1 2) dispatch-error?))
    (test-case "takes more methods"
      (defmethod (:ref (s squares) (n :fixnum)) (* n n))
      (check (ref [(squares)] 0 5) => 25))))
