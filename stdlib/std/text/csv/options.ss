;; The dialects of CSV.
;; For the library's own use.
(import :std/error)
(export #t)

;; A dialect of CSV.
(defstruct csv-options
  (separator quote unquoted-quotequote? loose-quote? allow-binary? eol
   accept-lf? accept-cr? accept-crlf? skip-whitespace?)
  transparent: #t)

;; The default dialect. It reads any line ending, writes CRLF, and drops blanks around a field.
(def creativyst-csv-options (csv-options #\, #\" #f #f #t "\r\n" #t #t #t #t))
;; The dialect that reads LF or CRLF, writes LF, and keeps blanks.
(def rfc4180-csv-options (csv-options #\, #\" #f #f #t "\n" #t #f #t #f))
;; The dialect that has only CRLF and ASCII text, and keeps blanks.
(def strict-rfc4180-csv-options (csv-options #\, #\" #f #f #f "\r\n" #f #f #t #f))

;; The dialect that the readers and writers use.
(def current-csv-options (make-parameter creativyst-csv-options))

;; Calls the thunk with `creativyst-csv-options` as the dialect.
(def (call-with-creativyst-csv-syntax (thunk : :procedure))
  (parameterize ((current-csv-options creativyst-csv-options)) (thunk)))

;; Calls the thunk with `rfc4180-csv-options` as the dialect.
(def (call-with-rfc4180-csv-syntax (thunk : :procedure))
  (parameterize ((current-csv-options rfc4180-csv-options)) (thunk)))

;; Calls the thunk with `strict-rfc4180-csv-options` as the dialect.
(def (call-with-strict-rfc4180-csv-syntax (thunk : :procedure))
  (parameterize ((current-csv-options strict-rfc4180-csv-options)) (thunk)))

;; Runs the body with `creativyst-csv-options` as the dialect.
(defrule (with-creativyst-csv-syntax () body ...)
  (call-with-creativyst-csv-syntax (lambda () body ...)))

;; Runs the body with `rfc4180-csv-options` as the dialect.
(defrule (with-rfc4180-csv-syntax () body ...) (call-with-rfc4180-csv-syntax (lambda () body ...)))

;; Runs the body with `strict-rfc4180-csv-options` as the dialect.
(defrule (with-strict-rfc4180-csv-syntax () body ...)
  (call-with-strict-rfc4180-csv-syntax (lambda () body ...)))

(def (checked-options) => csv-options
  (using (options (current-csv-options) : csv-options)
    (check-argument (and (char? options.separator) (char? options.quote)
                         (not (eq? options.separator options.quote))
                         (member options.eol '("\r\n" "\n" "\r")))
                    "a separator, another character as the quote, and a line ending" options)
    options))

;; White space that may surround a field.
(def (blank? c (options : csv-options))
  (and (or (eq? c #\space) (eq? c #\tab)) (not (eq? c options.separator))))

(def (ascii-text? (c : :char)) (char<=? #\space c #\~))
