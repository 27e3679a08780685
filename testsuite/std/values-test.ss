(import :std/test :std/values)
(export values-test)

(def values-test
  (test-suite "multiple values"
    (test-case "choosing one"
      (check [(first-value 1) (second-value (values 1 2)) (nth-value 2 (values 1 2 3))] => '(1 2 3))
      (check (call-with-values (cut values 1 2) first-value) => 1)
      (check-exception (second-value 1) true))
    (test-case "converting"
      (check (values->vector (list->values '(1 2))) => #(1 2))
      (check (values->cons (vector->values #(1 2))) => '(1 . 2))
      (check (values->list (cons->values '(1 . 2))) => '(1 2)))))
