(import :std/net/s3/sigv4 :std/test)
(export sigv4-test)

(def (request-with query headers)
  (aws4-canonical-request verb: 'PUT uri: "/a" query: query headers: headers
                          hash: (u8vector 1 255)))

(def sigv4-test
  (test-suite ":std/net/s3/sigv4"
    (test-case "the canonical request"
      (check (request-with '(("b" . 2) ("a b" . "x/y") ("b" . 1))
                           '(("X-Size" . 5) ("Host" . " one   two ")))
             => "PUT\n/a\na%20b=x%2Fy&b=1&b=2\nhost:one two\nx-size:5\n\nhost;x-size\n01ff")
      (check-exception (request-with [] '(("a" . "b\nc:d"))) error?))
    ;; Python's hmac module gave the signature.
    (test-case "the signature"
      (check (aws4-auth "20300102/north/s3" "request" "20300102T030405Z" '(("Host" . "h"))
                        "secret" "key")
             => (string-append
                 "AWS4-HMAC-SHA256 Credential=key/20300102/north/s3/aws4_request,"
                 "SignedHeaders=host,Signature="
                 "70b211bd9309296fd14365d8408008ba4398a105dedbfc4a5a46d43c84609334")))))
