(import :std/test :std/misc/hash)
(export hash-utility-test)

(def (sample) (hash (a 1) (b 2) (c 1)))

(def hash-utility-test
  (test-suite "hash table utilities"
    (test-case "defaults are made only when they are needed"
      (def table (sample))
      (check (hash-ensure-ref table 'a (cut error "unneeded")) => 1)
      (check (hash-ref/default table 'd (lambda () 4)) => 4)
      (check (hash-ensure-modify! table 'd (lambda () 5) -) => -5)
      (check (values->list (hash-ensure-removed! table 'd)) => '(-5 #t))
      (check (values->list (hash-ensure-removed! table 'd)) => '(#f #f)))
    (test-case "new tables from old"
      (check (hash->plist (hash-value-map (sample) -)) => '(a -1 b -2 c -1))
      (check (hash->plist (hash-remove-value (sample) 1)) => '(b 2))
      (check (hash->plist (hash-restrict-keys (sample) '(c z))) => '(c 1))
      (check (hash-ref (hash-merge/override (sample) (hash (a 7)) (hash (a 8))) 'a) => 8))
    (test-case "inverses"
      (check (hash->plist (invert-hash (sample))) => '(1 c 2 b))
      (check (hash->list/sort (invert-hash/fold (sample)) >) => '((2 b) (1 c a)))
      (check (hash->plist (invert-hash<-vector #(x y z) start: 1)) => '(y 1 z 2))
      (check (hash->plist (invert-hash<-vector/fold #(1 2 3) key: odd?)) => '(#t (2 0) #f (1))))
    (test-case "comparing and assigning"
      (def table (hash (inner (sample))))
      (check (equal-hash? table (hash (inner (sample)))) => #t)
      (set! (hash-get (hash-ref table 'inner) 'a) 0)
      (check (equal-hash? table (hash (inner (sample)))) => #f)
      (check (hash-empty? table) => #f))))
