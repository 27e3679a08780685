;;; Data nested a million levels deep goes through all that walks data.
(def (nest wrap) (let next ((n 0) (v 0)) (if (= n 1000000) v (next (+ n 1) (wrap v)))))

(def (checks wrap)
  (let ((a (nest wrap)) (b (nest wrap)))
    [(equal? a b)
     (= (equal?-hash a) (equal?-hash b))
     (equal? a (call-with-input-string (object->string a) read))
     (equal? a (u8vector->object (object->u8vector a)))]))

(write (append (checks list) (checks vector) (checks box)))
