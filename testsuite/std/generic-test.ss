(import :std/test :std/generic :std/iter :std/hash-table)
(export generic-test)

(defclass Animal (name))
(defclass (Dog Animal) ())
(defmethod {sound Dog} (lambda (self) 'woof))

(defgeneric meet)
(defmethod (meet (a Animal) (b :t)) '(any))
(defmethod (meet (a Animal) (b Dog)) (cons 'dog-second (@next-method a b)))
(defmethod (meet (a Dog) (b Animal)) (cons a.name (@next-method a b)))

(def generic-test
  (test-suite "generic functions"
    (test-case "the leftmost argument counts most"
      (check (meet (Dog name: 'rex) (Dog)) => '(rex dog-second any))
      (check (apply meet [(Animal) 1]) => '(any))
      (check {sound (Dog)} => 'woof)
      (check-exception (meet 1 2) dispatch-error?)
      (check-exception (meet (Dog)) dispatch-error?))
    (test-case "a later method reaches earlier callers"
      (defgeneric kind (lambda _ 'other))
      (check [(kind 1) (kind) (kind 1 2 3)] => '(other other other))
      (defmethod (kind (n :number)) 'first)
      (defmethod (kind (n :number)) [(@next-method n)])
      (defmethod (kind (table HashTable)) 'table)
      (check [(kind 1) (kind "a") (kind (hash))] => '((other) other table))
      (check-exception (defmethod (identity (n :number)) n) true))
    (test-case "a class can be made iterable"
      (defmethod (:iter (a Animal)) (iter (Animal-name a)))
      (check (for/collect (c (Dog name: "ab")) c) => '(#\a #\b)))))
