;; Writes CSV. A field is a string, a number, a symbol, or #f or '() for an empty one.
;; For the library's own use.
(import :std/error ./options)
(export write-csv-line write-csv-lines write-csv-file)

(def (field-text field)
  (cond ((string? field) field)
        ((number? field) (number->string field))
        ((symbol? field) (symbol->string field))
        ((or (not field) (null? field)) "")
        (else (raise-bad-argument write-csv-line "a string, a number or a symbol" field))))

(def (write-field (text : :string) alone? (options : csv-options) port)
  (def size (string-length text))
  (def (special? c) (or (eq? c options.quote) (eq? c options.separator) (not (ascii-text? c))))
  (cond ((if (= size 0)
           alone?
           (or (blank? (string-ref text 0) options) (blank? (string-ref text (- size 1)) options)
               (string-index text special?)))
         (write-char options.quote port)
         (string-for-each (lambda (c)
                            (when (eq? c options.quote) (write-char c port))
                            (write-char c port))
                          text)
         (write-char options.quote port))
        (else (write-string text port))))

(def (write-line (fields : :list) (options : csv-options) port)
  (let next ((rest fields))
    (when (pair? rest)
      (unless (eq? rest fields) (write-char options.separator port))
      (write-field (field-text (car rest)) (null? (cdr fields)) options port)
      (next (cdr rest))))
  (write-string options.eol port))

;; Writes a list of fields and a line ending. It quotes the fields that need it.
(def (write-csv-line (fields : :list) (port : :port)) (write-line fields (checked-options) port))

;; Writes each list of fields as a line.
(def (write-csv-lines (lines : :list) (port : :port))
  (let (options (checked-options)) (for-each (cut write-line <> options port) lines)))

;; Writes each list of fields as a line of a file. The settings are those of `open-output-file`.
(def (write-csv-file file (lines : :list) . settings)
  (call-with-output-file (if (null? settings) file [path: file . settings])
    (cut write-csv-lines lines <>)))
