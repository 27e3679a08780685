;; Signs HTTP requests by AWS's Signature Version 4. A scope is "YYYYMMDD/region/service", and
;; headers and queries are lists of pairs of a name and a value.
(require jird-openssl)
(import :std/crypto/digest :std/crypto/hmac :std/net/uri :std/text/hex)
(export aws4-canonical-request aws4-sign aws4-auth)

(def algorithm "AWS4-HMAC-SHA256")

(def (sorted entries)
  (list-sort (lambda (a b)
               (or (string<? (car a) (car b))
                   (and (string=? (car a) (car b)) (string<? (cdr a) (cdr b)))))
             entries))

(def (header-names headers)
  (string-join (list-sort string<? (map (lambda (header) (string-downcase (car header))) headers))
               ";"))

;; Without blanks at its ends, and with one for each run of them.
(def (header-value value)
  (let (text (as-string value))
    (when (string-index text #\newline) (error "a header cannot hold a newline:" text))
    (string-join (remove string-empty? (string-split text #\space)) " ")))

;; `uri` is the encoded path, and `hash` is the SHA-256 of the body.
(def (aws4-canonical-request verb: verb uri: (uri : :string) query: (query :? :list)
                             headers: (headers : :list) hash: (hash : :u8vector))
  => :string
  (def (entries pairs name-of value-of separator)
    (map (lambda (entry) (string-append (car entry) separator (cdr entry)))
         (sorted (map (lambda (pair) (cons (name-of (car pair)) (value-of (cdr pair)))) pairs))))
  (def (encoded value) (uri-encode (as-string value)))
  (string-join [(as-string verb) uri (string-join (entries (or query []) encoded encoded "=") "&")
                (entries headers string-downcase header-value ":") ...
                "" (header-names headers) (hex-encode hash)]
               "\n"))

;; The signature of a canonical request.
(def (aws4-sign (scope : :string) (request : :string) (timestamp : :string) (secret : :string))
  => :u8vector
  (def (signed text key) (hmac-sha256 key (string->bytes text)))
  (def full-scope (string-append scope "/aws4_request"))
  (def digest (hex-encode (sha256 (string->bytes request))))
  (signed (string-join [algorithm timestamp full-scope digest] "\n")
          (foldl signed (string->bytes (string-append "AWS4" secret))
                 (string-split full-scope #\/))))

;; The value of the Authorization header.
(def (aws4-auth (scope : :string) (request : :string) (timestamp : :string) (headers : :list)
                (secret : :string) (access-key : :string)) => :string
  (string-append algorithm " Credential=" access-key "/" scope "/aws4_request,SignedHeaders="
                 (header-names headers) ",Signature="
                 (hex-encode (aws4-sign scope request timestamp secret))))
