;; Writes JSON. An object of a class has the method `:json`, which gives a value to write in its
;; place, or `:write-json`, which takes the output.
;; For the library's own use.
(import (only-in :jird/gerbil %json-pieces) :std/error :std/misc/walist ../streams ./options)
(export write-json json-object->string json-object->bytes pretty-json)

(def (pieces-of value depth) (%json-pieces value (write-json-sort-keys?) depth))

(def (write-pieces pieces output)
  (for-each (lambda (piece)
              (if (string? piece)
                (write-text piece output)
                (write-other (car piece) output (cdr piece))))
            pieces))

(def (write-value value output depth) (write-pieces (pieces-of value depth) output))

(def (write-other value output depth)
  (def (write-member member opening)
    (write-text (string-append opening (key-text (car member)) ":") output)
    (write-value (cdr member) output (+ depth 1))
    ",")
  (cond ((walist? value)
         (write-text (if (equal? (foldl write-member "{" (walist-alist value)) "{") "{}" "}")
                     output))
        ((method-ref value ':write-json) => (lambda (method) (method value output)))
        ((method-ref value ':json)
         => (lambda (method) (write-value (method value) output (+ depth 1))))
        (else (raise-bad-argument write-json "a value that JSON can represent" value))))

(def (key-text key)
  (if (or (string? key) (symbolic? key))
    (json-object->string key)
    (raise-bad-argument write-json "a string, a symbol or a keyword as a key" key)))

;; Writes a value as JSON, on one line.
(def (write-json value (output (current-output-port))) (write-value value output 0))

;; A value as JSON, on one line.
(def (json-object->string value) => :string
  (match (pieces-of value 0)
    ([(? string? text)] (: text :string))
    (pieces (call-with-output-string (cut write-pieces pieces <>)))))

;; A value as JSON, in UTF-8.
(def (json-object->bytes value) => :u8vector (string->utf8 (json-object->string value)))

;; The members of an object as an association list, or #f for any other value.
(def (members-of value)
  (cond ((walist? value) (walist-alist value))
        ((not (hash-table? value)) #f)
        ((write-json-sort-keys?)
         (list-sort (lambda (a b) (string<? (as-string (car a)) (as-string (car b))))
                    (hash->list value)))
        (else (hash->list value))))

(def max-depth 4096)

;; What is left once the `:json` methods have been called.
(def (resolved value depth)
  (when (> depth max-depth) (error "JSON nests deeper than 4096 levels"))
  (cond ((vector? value) (vector->list value))
        ((and (object? value) (not (members-of value)) (not (method-ref value ':write-json))
              (method-ref value ':json))
         => (lambda (method) (resolved (method value) (+ depth 1))))
        (else value)))

(def (write-indented value output indent lisp-style?)
  (def (put text) (write-text text output))
  (def (break column) (put "\n") (put (make-string column #\space)))
  (def (has-parts? value) (pair? (or (members-of value) value)))
  (def (bracketed open close items column put-item)
    (let (inner (+ column (if lisp-style? 1 indent)))
      (put open)
      (let next ((rest items))
        (unless (and lisp-style? (eq? rest items)) (break inner))
        (put-item (car rest) inner)
        (when (pair? (cdr rest)) (put ",") (next (cdr rest))))
      (unless lisp-style? (break column))
      (put close)))
  (def (put-value value column depth)
    (def (put-element element inner) (put-value (resolved element depth) inner (+ depth 1)))
    (def (put-member member inner)
      (let (value (resolved (cdr member) depth))
        (put (key-text (car member)))
        (cond ((and lisp-style? (has-parts? value))
               (put ":")
               (break (+ column indent))
               (put-value value (+ column indent) (+ depth 1)))
              (else (put ": ") (put-value value inner (+ depth 1))))))
    (let (members (members-of value))
      (cond ((pair? members) (bracketed "{" "}" members column put-member))
            ((and (pair? value) (list? value)) (bracketed "[" "]" value column put-element))
            (else (write-value value output depth)))))
  (put-value (resolved value 0) 0 0)
  (put "\n"))

;; An element or a member to a line. The output #f gives a string.
(def (pretty-json value (output (current-output-port)) indent: (indent :~ fx>0? := 2)
                  sort-keys?: (sort-keys? (write-json-sort-keys?)) lisp-style?: (lisp-style? #f))
  (def (write-to output) (write-indented value output indent lisp-style?))
  (parameterize ((write-json-sort-keys? sort-keys?))
    (if output (write-to output) (call-with-output-string write-to))))
