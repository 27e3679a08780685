(import :std/test)
(export serialization-test)

(def (round-trip value) (u8vector->object (object->u8vector value)))
(defstruct point (x y) transparent: #t)

(def serialization-test
  (test-suite "object->u8vector"
    (test-case "data"
      (def data [1 -2/3 (expt 7 40) .1 -0. "λ\n" #\space 'a '|b c| key: #!void #!eof (vector [] #f)
                 (box 1) (u8vector 1 2) (f64vector .5) ''a '(@list 1 . 2) '(unquote a b)])
      (check (round-trip data) => data)
      (check (round-trip (iota 20000)) => (iota 20000)))
    (test-case "sharing and cycles"
      (let* ((ring (circular-list 1 2))
             (copy (round-trip (vector ring ring))))
        (check-eq? (vector-ref copy 0) (vector-ref copy 1))
        (check-eq? (cddr (vector-ref copy 0)) (vector-ref copy 0))))
    (test-case "an encoder stands in for what has no notation"
      (def points [(point 1 (point 2 3))])
      (check-exception (object->u8vector points) exception?)
      (check-exception (object->u8vector [car]) exception?)
      (check (u8vector->object
              (object->u8vector points (match <> ((point x y) (vector 'point x y)) (other other)))
              (match <> (#('point x y) (point x y)) (other other)))
             => points))
    (test-case "bad bytes"
      (check-exception (u8vector->object (u8vector)) exception?)
      (check-exception (u8vector->object (string->bytes "(1 2")) exception?))))
