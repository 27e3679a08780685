;; Conditional bindings, and a table's entries as names.
;; For the library's own use.
(export awhen if-let when-let let-hash)

;; As `when`, with a name for the value of the test.
(defrule (awhen (name test) body ...)
  (let (name test) (when name body ...)))

;; Binds the names in order while their tests hold, and then evaluates the consequent. The
;; alternative sees none of the names.
(defrules if-let ()
  ((_ (name test) consequent alternative)
   (identifier? #'name)
   (let (value test)
     (if value (let (name value) consequent) alternative)))
  ((_ ((name test) ...) consequent alternative)
   (let (otherwise (lambda () alternative))
     (nest-tests ((name test) ...) consequent otherwise))))

(defrules nest-tests ()
  ((_ () consequent otherwise) consequent)
  ((_ ((name test) . more) consequent otherwise)
   (let (name test)
     (if name (nest-tests more consequent otherwise) (otherwise)))))

;; As `if-let`, with a body and no alternative.
(defrule (when-let bindings body ...)
  (if-let bindings (let () #!void body ...) #!void))

(begin-syntax
  ;; What a reference to `name` becomes. `outer` is the `%%ref` around the `let-hash`.
  (def (table-reference name table outer)
    (def text (symbol->string (stx-e name)))
    (def (after prefix)
      (and (string-prefix? prefix text)
           (substring text (string-length prefix) (string-length text))))
    (cond ((after "..") => (lambda (key) [outer (stx-identifier name "." key)]))
          ((after ".?") => (lambda (key) [#'hash-get table [#'quote (string->symbol key)]]))
          ((after ".$") => (lambda (key) [#'hash-get table key]))
          ((after ".") => (lambda (key) [#'hash-ref table [#'quote (string->symbol key)]]))
          (else [outer name]))))

(defrule (let-hash-as reference value body ...)
  (let (table value)
    (let-syntax ((outer (syntax-rules () ((_ name) (reference name)))))
      (let-syntax ((reference (lambda (use)
                                (table-reference (stx-car (stx-cdr use)) #'table #'outer))))
        body ...))))

;; In the body, `.x` is the value of the key `x`, `.?x` that or #f, and `.$x` that of "x" or #f.
(defrules let-hash ()
  ((keyword value body ...)
   (with-id ((reference keyword "%%ref"))
     (let-hash-as reference (:~ value hash-table?) body ...))))
