(import :std/test :std/error :std/net/uri)
(export uri-test)

(def uri-test
  (test-suite "URIs"
    (test-case "encoding"
      (check (uri-encode "a-b_c.~ /é+\n") => "a-b_c.~%20%2F%C3%A9%2B%0A")
      (check (uri-encode "") => "")
      (check (uri-encode "a/b c" (make-uri-encoding-table "ab/" '((#\space . #\_)))) => "a/b_%63"))
    (test-case "decoding"
      (check (uri-decode "a%20%2f%C3%A9+λ") => "a /é+λ")
      (check-exception (uri-decode "%") contract-violation-error?)
      (check-exception (uri-decode "a%4") contract-violation-error?)
      (check-exception (uri-decode "%zz") contract-violation-error?))
    (test-case "forms"
      (def fields '(("a b" . "1+1=2") ("flag" . #f) ("none" . "")))
      (check (form-url-encode fields) => "a+b=1%2B1%3D2&flag&none=")
      (check (form-url-encode fields #f) => "a%20b=1%2B1%3D2&flag&none=")
      (check (form-url-decode (form-url-encode fields)) => fields)
      (check (form-url-decode "&a=b=c&&") => '(("a" . "b=c")))
      (check (form-url-encode []) => ""))
    (test-case "query strings"
      (check (query-string "/find" 'skip #f 'page 2 "q" "x") => "/find?page=2&q=x")
      (check (query-string "/find") => "/find"))))
