(import :std/test :std/vector/extensible :std/misc/evector :std/error)
(export extensible-test)

(def extensible-test
  (test-suite "extensible vectors"
    (test-case "pushing"
      (def e (list->ExtensibleVector '()))
      (check (map (cut ExtensibleVector-push! e <>) (iota 100)) => (iota 100))
      (set! (ExtensibleVector-ref e 0) 'first)
      (check (ExtensibleVector->list e) => ['first (iota 99 1) ...]))
    (test-case "growth can be refused or measured"
      (def e (vector->ExtensibleVector (vector 'a)))
      (for-each (lambda (extend)
                  (check (ExtensibleVector-push! e 'b #f extend) => #f)
                  (check (ExtensibleVector-fill-pointer-set! e 5 #f extend) => #f))
                '(#f 0 -1))
      (check (ExtensibleVector-fill-pointer-set! e 2 'gap 1) => 2)
      (check [(ExtensibleVector-push! e 'c #f #f) (ExtensibleVector-push! e 'd #f #f)] => '(2 #f))
      (check (ExtensibleVector->vector e) => #(a gap c)))
    (test-case "bytes"
      (def e (string->ExtensibleU8Vector "a"))
      (check (ExtensibleU8Vector-push! e 1 0 #f) => #f)
      (check (map (cut ExtensibleU8Vector-push! e <>) '(1 "λ" #u8(2 3))) => '(1 2 4))
      (check (ExtensibleU8Vector->u8vector e) => #u8(97 1 206 187 2 3)))
    (test-case "bits"
      (def e (bits->ExtensibleBitVector #xF5 7))
      (check [(ExtensibleBitVector-push! e 0 0 #f) (ExtensibleBitVector-push! e 1 0 #f)] => '(7 #f))
      (check (ExtensibleBitVector-fill-pointer-set! e 10 1) => 10)
      (ExtensibleBitVector-set! e 0 0)
      (check [(ExtensibleBitVector->bits e) (ExtensibleBitVector-set? e 2)] => '(#x374 #t)))
    (test-case "contracts"
      (check-exception (ExtensibleVector-ref (list->ExtensibleVector '(a)) 1)
                       contract-violation-error?)
      (check-exception (make-ExtensibleVector (vector) 1) contract-violation-error?)
      (check-exception (ebytes-push! (string->ebytes "") 256) contract-violation-error?)
      (check-exception (ebits-push! (bits->ebits 0 0) 2) contract-violation-error?))
    (test-case "a remembered sequence"
      (def triangle (memoize-recursive-sequence (lambda (n) (+ n (triangle (- n 1)))) init: '(0)))
      (check [(triangle 1000) (triangle 3)] => '(500500 6)))
    (test-case "the names of 0.18"
      (def e (list->evector '(a)))
      (check [(evector-push! e 'b extend: #f) (&evector-push! e 'b #f #t)] => '(#f 1))
      (set! (evector-fill-pointer e) 1)
      (check [(evector->list e) (ExtensibleVector? e)] => '((a) #t))
      (check (ebits->bits (bits->ebits 5 4)) => (values 5 4)))))
