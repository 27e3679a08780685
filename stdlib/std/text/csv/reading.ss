;; Reads CSV.
;; For the library's own use.
(import ./options)
(export read-csv-line read-csv-lines read-csv-file)

(def max-field-size (* 64 1024 1024))

;; Gives a procedure that reads a line.
(def (line-reader (port : :port))
  (using (options (checked-options) : csv-options)
    ;; The field so far is the first `size` characters of this.
    (def buffer (make-string 64))
    (def (reject message) (error message port line: (input-port-line port)))
    (def (accept c) (and (eq? (peek-char port) c) (read-char port)))
    (def (add c size)
      (unless (or options.allow-binary? (ascii-text? c) (memq c '(#\tab #\newline #\return)))
        (reject "binary data not allowed"))
      (when (= size (string-length buffer))
        (when (>= size max-field-size) (reject "field too long"))
        (set! buffer (string-append buffer buffer)))
      (string-set! buffer size c)
      (+ size 1))
    (def (skip-blanks)
      (when (and options.skip-whitespace? (blank? (peek-char port) options))
        (read-char port)
        (skip-blanks)))
    ;; Whether `c`, which has been read, ends the line.
    (def (ends-line? c)
      (case c
        ((#\newline) options.accept-lf?)
        ((#\return)
         (or (and options.accept-crlf? (accept #\newline))
             options.accept-cr?
             (and options.accept-crlf? (reject "Carriage-Return without Linefeed!"))))
        (else (eof-object? c))))
    (def (start-field fields)
      (skip-blanks)
      (cond ((not (accept options.quote)) (unquoted fields 0 0 #f))
            ((and options.unquoted-quotequote? (accept options.quote))
             (let (size (add options.quote 0)) (unquoted fields size size #t)))
            (else (quoted fields 0))))
    (def (quoted fields size)
      (let (c (read-char port))
        (cond ((eof-object? c) (reject "unexpected eof in quotes"))
              ((or (not (eq? c options.quote)) (accept c)) (quoted fields (add c size)))
              (options.loose-quote? (unquoted fields size size #t))
              (else (skip-blanks)
                    (let (c (read-char port))
                      (cond ((eq? c options.separator) (start-field (with-field fields size)))
                            ((ends-line? c) (reverse! (with-field fields size)))
                            (else (reject "end of field expected"))))))))
    (def (with-field fields size) (cons (substring buffer 0 size) fields))
    ;; What follows the first `kept` characters is blank, and is dropped if the field ends.
    (def (unquoted fields size kept had-quotes?)
      (let (c (read-char port))
        (cond ((eq? c options.separator) (start-field (with-field fields kept)))
              ((ends-line? c)
               (if (and (null? fields) (= kept 0) (not had-quotes?))
                 []
                 (reverse! (with-field fields kept))))
              ((or (not (eq? c options.quote)) (and options.unquoted-quotequote? (accept c)))
               (let (size (add c size))
                 (unquoted fields size
                           (if (and options.skip-whitespace? (blank? c options)) kept size)
                           had-quotes?)))
              (options.loose-quote? (quoted fields size))
              (else (reject "unexpected quote in middle of field")))))
    (lambda () (start-field []))))

;; The fields of the next line. An empty line has no fields, and nor has the end of the input.
(def (read-csv-line (port : :port)) ((line-reader port)))

;; The list of the fields of each line, up to the end of the port.
(def (read-csv-lines (port : :port))
  (let (read-fields (line-reader port))
    (read-all port (lambda (port) (if (eof-object? (peek-char port)) #!eof (read-fields))))))

;; The list of the fields of each line of a file. The settings are those of `open-input-file`.
(def (read-csv-file file . settings)
  (call-with-input-file (if (null? settings) file [path: file . settings]) read-csv-lines))
