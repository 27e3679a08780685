(import :std/test :std/misc/rbtree :std/error :std/iter)
(export rbtree-test)

(def rbtree-test
  (test-suite "ordered maps"
    (test-case "agrees with a hash table"
      (def m (make-rbtree -))
      (def model (hash))
      (for (i (in-range 3000))
        (let (key (random-integer 200))
          (cond ((zero? (random-integer 3)) (rbtree-remove! m key) (hash-remove! model key))
                (else (rbtree-update! m key 1+ 0) (hash-update! model key 1+ 0)))))
      (def entries (list-sort (lambda (a b) (< (car a) (car b))) (hash->list model)))
      (check (rbtree->list m) => entries)
      (check (rbtree->listr m) => (reverse entries))
      (check (for/collect ((values key value) m) (cons key value)) => entries))
    (test-case "stays shallow on ordered keys"
      (def comparisons 0)
      (def (counting a b) (set! comparisons (+ comparisons 1)) (- a b))
      (def m (list->rbtree counting (map list (iota 1024))))
      (check comparisons ? (cut < <> (* 1024 11))))
    (test-case "strings compare by a difference"
      (check (map string-cmp '("pear" "pea" "pea") '("peat" "peach" "pea")) => '(-2 -2 0)))

    (test-case "old versions stay as they were"
      (def old (list->rbtree symbol-cmp '((b . 2) (a . 1))))
      (def new (rbtree-remove (rbtree-put old 'c 3) 'a))
      (check (for/collect (key (in-rbtree-keys new)) key) => '(b c))
      (check [(rbtree-ref old 'a) (rbtree-get old 'c)] => '(1 #f))
      (check-exception (rbtree-ref new 'a) unbound-key-error?))))
