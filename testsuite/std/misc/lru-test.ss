(import :std/test :std/misc/lru :std/error :std/iter)
(export lru-test)

(def lru-test
  (test-suite "caches"
    (test-case "drops what was used longest ago"
      (def cache (make-lru-cache 2))
      (for (key '(a b a c)) (lru-cache-put! cache key [key]))
      (check (lru-cache->list cache) => '((c c) (a a)))
      (check [(lru-cache-ref cache 'a) (lru-cache-get cache 'b)] => '((a) #f))
      (check (for/collect ((values key value) cache) key) => '(a c))
      (check (lru-cache-foldr (lambda (key value all) (cons key all)) '() cache) => '(a c))
      (lru-cache-remove! cache 'a)
      (check [(lru-cache-size cache) (lru-cache-capacity cache)] => '(1 2))
      (check (lru-cache->list (lru-cache-flush! cache)) => '()))
    (test-case "faults"
      (check-exception (lru-cache-ref (make-lru-cache 2) 'a) unbound-key-error?)
      (check-exception (make-lru-cache 0) contract-violation-error?))))
