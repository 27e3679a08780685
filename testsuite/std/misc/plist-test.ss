(import :std/test :std/misc/plist :std/error)
(export plist-test)

(def plist-test
  (test-suite "property lists"
    (test-case "new lists"
      (check (map plist? '((a 1) (a) 5)) => '(#t #f #f))
      (check (alist->plist '((a . 1) (b))) => '(a 1 b ()))
      (check [(psetq '(a 1 b 2) 'b 3) (pset '() 'a 1) (premv 1 '(0 1 1 2))]
             => '((a 1 b 3) (a 1) (0 1)))
      (check-exception (prem 'b '(a 1 c)) contract-violation-error?))
    (test-case "changes in place"
      (def properties (list 'a 1))
      (psetq! properties 'b 2)
      (set! (pgetq 'b properties 0) 3)
      (premq! 'a properties)
      (check properties => '(b 3))
      (check-exception (premq! 'b properties) contract-violation-error?))))
