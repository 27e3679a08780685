(import :std/test :std/misc/prime :std/error)
(export prime-test)

(def prime-test
  (test-suite "primes"
    (test-case "the sieve and the tests agree"
      (erathostenes-sieve 3000)
      (check (filter prime? (iota 3000)) => (filter sieve-prime? (iota 3000)))
      (check (filter prime? (iota 300)) => (filter prime?/sieve (iota 300)))
      (check [(largest-sieve-prime) (nth-prime 500) (pi-function 1000)] => '(2999 3571 168))
      (check (wheel-next wheel 209) => (values 211 1)))
    (test-case "threads share the sieve"
      (def (in-threads f n) (map thread-join! (list-tabulate 3 (lambda (_) (spawn f n)))))
      (check (in-threads nth-prime 100000) => '(1299709 1299709 1299709))
      (check (in-threads pi-function 300000) => '(25997 25997 25997)))
    (test-case "large numbers"
      (check (map prime? [(- (expt 2 127) 1) 3215031751 4759123141]) => '(#t #f #f))
      (check (next-prime-above (expt 10 12)) => 1000000000039)
      (check (factor (* 12 1000003 1000003 998244353)) => '(2 2 3 1000003 1000003 998244353))
      (check [(factor 1) (factor (* 43 43))] => '(() (43 43)))
      (check-exception (factor 0) contract-violation-error?))))
