(import :std/test :std/sort)
(export sort-test)

(def (scrambled count) (list-tabulate count (lambda (i) (cons (modulo (* i 37) 11) i))))
(def (by-key? a b) (< (car a) (car b)))
(def (in-order count)
  (concatenate (list-tabulate 11 (lambda (key)
                                   (filter (lambda (p) (= (car p) key)) (scrambled count))))))

(def sort-test
  (test-suite "sorting"
    (test-case "is stable at every size"
      (for-each (lambda (count)
                  (check (sort (scrambled count) by-key?) => (in-order count))
                  (check (vector->list (sort! (list->vector (scrambled count)) by-key?))
                         => (in-order count)))
                [(iota 30) ... 500]))
    (test-case "orders long runs of numbers, however far apart"
      (for-each (lambda (extremes)
                  (def numbers (append (map (lambda (p) (* (- (car p) 5) (cdr p))) (scrambled 300))
                                       extremes))
                  (check (sort numbers <) => (list-sort < numbers))
                  (check (sort numbers >) => (list-sort > numbers)))
                [[] [(expt 2 59)] [(- (expt 2 60)) (expt 2 59)] [(expt 2 70)] [0.5]])
      (check (sort (make-list 300 7) <) => (make-list 300 7)))
    (test-case "only sort! changes its argument"
      (def numbers (vector 3 1 2))
      (check [(stable-sort numbers <) numbers] => '(#(1 2 3) #(3 1 2)))
      (stable-sort! numbers >)
      (check numbers => #(3 2 1)))
    (test-case "a failed comparison loses nothing"
      (def items (list->vector [(iota 20) ... 'x]))
      (check-exception (sort! items >) type-exception?)
      (check (vector->list items) => [(iota 20) ... 'x])
      (check-exception (sort (vector-ref items 0) <) true))))
