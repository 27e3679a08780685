;; Prints a value as an expression that would make it again.
(import (only-in :jird/gerbil %type-of %type-printed %table-field))
(export default-representation-options current-representation-options display-separated
        print-representation (rename: print-representation pr) prn repr
        representable print-unrepresentable-object unrepresentable-object-string?)

;; No option means anything here. They are passed on to each `:pr` method.
(def default-representation-options (make-hash-table))
;; The options that `pr` and `repr` pass on by default.
(def current-representation-options (make-parameter default-representation-options))

;; Data with a cycle gets this deep.
(def max-depth 1000000)

;; Displays the items, with the separator between them.
(def (display-separated (items : :list) (port (current-output-port))
                        prefix: (prefix "") separate-prefix?: (separate-prefix? #f)
                        separator: (separator " ") suffix: (suffix "")
                        display-element: (display-element display))
  (display prefix port)
  (let next ((rest items) (separate? separate-prefix?))
    (when (pair? rest)
      (when separate? (display separator port))
      (display-element (car rest) port)
      (next (cdr rest) #t)))
  (display suffix port))

;; As `#7 #;"#<point #7>"`, where 7 is the object's serial number.
(def (print-unrepresentable-object object (port (current-output-port)) (options #f))
  (let ((number (number->string (object->serial-number object)))
        (name (symbol->string (class-type-name (class-of object)))))
    (write-string (string-append "#" number " #;") port)
    (write (string-append "#<" name " #" number ">") port)))

;; Whether the text is enclosed in `#<` and `>`.
(def (unrepresentable-object-string? (text : :string))
  (and (string-prefix? "#<" text) (string-suffix? ">" text)))

;; A mixin whose method `:pr` prints the serial number, until a subclass binds its own.
(defclass representable ())
(defmethod {:pr representable} print-unrepresentable-object)

(def (self-evaluating? value)
  (or (number? value) (string? value) (keyword? value) (hvector? value)
      (and (immediate? value) (not (null? value)))))

(def (table-maker table)
  (case (%table-field table 7) ((0) "hash-eq") ((1) "hash-eqv") (else "hash")))

(def (represent value port options depth)
  (def (put text) (write-string text port))
  (def (part value) (represent value port options (+ depth 1)))
  (def (call name put-each items)
    (put "(")
    (display name port)
    (for-each (lambda (item) (put " ") (put-each item)) items)
    (put ")"))
  (def (entry key+value)
    (with ([key . value] key+value)
      (put "(")
      (cond ((or (symbol? key) (self-evaluating? key)) (write key port))
            (else (put ",") (part key)))
      (put " ")
      (part value)
      (put ")")))
  (def (brackets rest)
    (part (car rest))
    (let (tail (cdr rest))
      (cond ((pair? tail) (put " ") (brackets tail))
            ((null? tail) (put "]"))
            ((and (self-evaluating? tail) (not (hvector? tail))) (put " . ") (part tail) (put "]"))
            (else (put " ") (part tail) (put " ...]")))))
  (def (key-text key+value) (object->string (car key+value)))
  (cond ((or (> depth max-depth) (circular-list? value))
         (error "cannot represent data that has a cycle"))
        ((self-evaluating? value) (write value port))
        ((symbol? value) (put "'") (write value port))
        ((null? value) (put "[]"))
        ((pair? value) (put "[") (brackets value))
        ((vector? value) (call "vector" part (vector->list value)))
        ((box? value) (call "box" part [(unbox value)]))
        ((hash-table? value)
         (call (table-maker value) entry
               (list-sort (lambda (a b) (string<? (key-text a) (key-text b))) (hash->list value))))
        ((not (= (values-count value) 1)) (call "values" part (values->list value)))
        ((and (procedure? value) (##procedure-name value)) => (cut display <> port))
        ((method-ref value ':pr) => (lambda (method) (method value port options)))
        ((and (object? value) (transparent? value))
         (let (class (class-of value))
           (call (class-type-name class) part
                 (cdr (if (class-type-struct? class) (struct->list value) (class->list value))))))
        (else (print-unrepresentable-object value port options))))

(def (transparent? object)
  (let (printed (%type-printed (%type-of object)))
    (= (length printed) (class-type-field-count (class-of object)))))

;; Prints an expression that would make the value.
(def (print-representation value (port : :port := (current-output-port))
                           (options (current-representation-options)))
  (represent value port options 0))

;; As `pr`, and then a newline.
(def (prn value (port : :port := (current-output-port)) (options (current-representation-options)))
  (represent value port options 0)
  (newline port))

;; An expression that would make the value, as a string.
(def (repr value (options (current-representation-options))) => :string
  (call-with-output-string (lambda (port) (represent value port options 0))))
