;; What parsers share: tokens, their places, and the class of errors.
(import :std/error)
(export #t)

;; A token: its type, its value and its place.
(defstruct token (t e loc) final: #t)

;; `line` and `col` count from 0. `off` is a length, and `xoff` the offset from the start.
(defstruct location (port line col off xoff) final: #t)

(deferror-class ParseError () parse-error?)

;; The third operand is a token, whose place is then shown, or any other irritant.
(defrule (raise-parse-error here message token irritant ...)
  (raise (ParseError message where: (exception-context here)
                     irritants: ['here token irritant ...])))

(defmethod {display-exception ParseError}
  (lambda (self port)
    (let (token (find token? self.irritants))
      (@next-method self port)
      (when (and token (location? (token-loc token)))
        (display "--- token: " port)
        (write (token-e token) port)
        (display " at " port)
        (display-location (token-loc token) port)
        (newline port)))))

;; Prints the port, the line and the column, which it counts from 1.
(def (display-location (place : location) (port : :port := (current-output-port)))
  (print port: port place.port "@" (+ place.line 1) "." (+ place.col 1)))

;; From the start of one place to the end of another.
(def (location-delta (start : location) (end : location))
  (location start.port start.line start.col (+ (- end.xoff start.xoff) end.off) start.xoff))

;; From the start of one place to the start of another.
(def (location-delta* (start : location) (end : location))
  (location start.port start.line start.col (- end.xoff start.xoff) start.xoff))

;; The value as it is, for a parser that keeps no places.
(def (wrap-identity value place) value)

;; The value as syntax, with the place.
(def (wrap-ast value place) (make-AST value (location->source-location place)))
;; The content of syntax. Any other value stays as it is.
(def (unwrap-ast value) (if (AST? value) (AST-e value) value))
;; The value of a token as syntax, with its place.
(def (token->syntax (t : token)) (wrap-ast t.e t.loc))

;; #f unless the place's port is the name of a file.
(def (location->source-location place)
  (match place
    ((location (? string? path) line column _ _)
     (vector path (+ (min line #xFFFF) (* column #x10000))))
    (else #f)))
