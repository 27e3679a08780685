;; The headers of an HTTP message (RFC 9110): a list of pairs of strings, with names in title case.
;; For the library's own use.
(import :std/error)
(export (struct-out HTTPError) refuse token-code? value-code? token? title-case! checked-headers
        header-values header-value header-items header-has? without-headers blank? trimmed)

;; A message breaks the protocol or a limit. A server answers such a request with `status`.
(deferror-class (HTTPError IOError) (status))

(def (refuse status problem . irritants)
  (raise (HTTPError problem status: status irritants: irritants)))

(def token-codes
  (let (table (make-u8vector 128 0))
    (do ((code 33 (fx+ code 1))) ((fx= code 127) table)
      (unless (string-index "\"(),/:;<=>?@[\\]{}" (integer->char code))
        (u8vector-set! table code 1)))))

(def (token-code? (code : :fixnum)) (and (fx< code 128) (fx= (u8vector-ref token-codes code) 1)))

;; Any but a control character, of which only the tab may stand in a value.
(def (value-code? (code : :fixnum)) (if (fx< code 32) (fx= code 9) (not (fx= code 127))))

(defrule (every-code? test? text)
  (let next ((at 0))
    (or (fx= at (string-length text))
        (and (test? (char->integer (string-ref text at))) (next (fx+ at 1))))))

(def (token? (text : :string)) (and (not (string-empty? text)) (every-code? token-code? text)))

;; Only a letter that follows no letter is a capital.
(def (title-case! (token : :string)) => :string
  (let next ((at 0) (in-word? #f))
    (if (fx< at (string-length token))
      (let* ((code (char->integer (string-ref token at)))
             (letter? (fx<= 97 (fxior code 32) 122)))
        (when (and letter? (eq? in-word? (fx< code 97)))
          (string-set! token at (integer->char (fxxor code 32))))
        (next (fx+ at 1) letter?))
      token)))

(def (field-text value) => :string
  (cond ((string? value) value)
        ((or (symbolic? value) (number? value)) (as-string value))
        (else (raise-bad-argument header "a string, a symbol, a keyword or a number" value))))

;; The user's headers as strings that can be sent. The error shows no value, which may be a secret.
(def (checked-headers (headers : :list)) => :list
  (map (lambda ((header : :pair))
         (let ((name (field-text (car header))) (value (field-text (cdr header))))
           (check-argument (token? name) "a header's name" name)
           (unless (every-code? value-code? value)
             (raise-bad-argument header "a value without a newline or other control character"
                                 name))
           (cons name value)))
       headers))

(def (named? (header : :pair) (name : :string))
  (and (fx= (string-length (car header)) (string-length name))
       (or (string=? (car header) name) (string-ci=? (car header) name))))

(def (header-values headers name) => :list
  (filter-map (lambda (header) (and (named? header name) (cdr header))) headers))

;; The first, or #f.
(def (header-value headers name)
  (alet (header (find (cut named? <> name) headers)) (cdr header)))

(def (without-headers headers names) => :list
  (remove (lambda (header) (ormap (cut named? header <>) names)) headers))

(def (blank? char) (or (eq? char #\space) (eq? char #\tab)))

(def (trimmed (text : :string)) => :string
  (let (start (string-index text (lambda (char) (not (blank? char)))))
    (if start
      (substring text start (fx+ (string-rindex text (lambda (char) (not (blank? char)))) 1))
      "")))

;; What stands between the commas of all the headers of that name.
(def (header-items headers name)
  (foldr (lambda (value later)
           (append (remove string-empty? (map trimmed (string-split value #\,))) later))
         []
         (header-values headers name)))

(def (header-has? headers name item)
  (ormap (cut string-ci=? <> item) (header-items headers name)))
