;; The short text of a value. A class has its own by a method `to-string`.
(export (interface-out Stringer) to-string)

(interface Stringer
  (to-string) => :string)

;; A string as it is, the name of a symbol or a keyword, or else what a method or `write` gives.
(def (to-string value) => :string
  (cond ((string? value) value)
        ((symbol? value) (symbol->string value))
        ((keyword? value) (keyword->string value))
        ((try-Stringer value) => Stringer-to-string)
        (else (object->string value))))
