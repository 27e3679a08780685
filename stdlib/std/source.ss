;; Where the code that uses these macros was written. Each takes an optional first operand, whose
;; place then counts.
(export this-source-location this-source-file this-source-position this-source-directory
        this-source-path this-source-content
        (for-syntax stx-source-file stx-source-position stx-source-directory stx-source-path
                    stx-source-content))

(begin-syntax
  (def (stx-source-file stx)
    (alet (location (stx-source stx)) (source-location-path location)))

  (def (stx-source-position stx)
    (alet (location (stx-source stx)) (vector-ref location 1)))

  (def (stx-source-directory stx)
    (alet (file (stx-source-file stx)) (path-directory file)))

  (def (stx-source-path stx . parts)
    (alet (directory (stx-source-directory stx))
      (foldl path-expand directory parts)))

  (def (stx-source-content stx . parts)
    (alet (path (apply stx-source-path stx parts))
      (let (content (make-u8vector (file-size path)))
        (call-with-input-file path (cut read-u8vector content <>))
        content)))

  ;; A transformer that quotes what `ask` says of its keyword and of `count` constant operands.
  (def ((asking ask count) stx)
    (let (operands (if (identifier? stx) [] (syntax->list (stx-cdr stx))))
      (cond ((= (length operands) count)
             ['quote (apply ask (if (identifier? stx) stx (stx-car stx)) (syntax->datum operands))])
            ((= (length operands) (+ count 1))
             ['quote (apply ask (car operands) (syntax->datum (cdr operands)))])
            (else (raise-syntax-error #f "wrong number of operands" stx))))))

;; (this-source-location [form])
;; The place of this form, as a source location.
(defsyntax this-source-location (asking stx-source 0))

;; (this-source-file [form])
;; The path of the file in which this form stands.
(defsyntax this-source-file (asking stx-source-file 0))

;; (this-source-position [form])
;; The line and column of this form, in one number.
(defsyntax this-source-position (asking stx-source-position 0))

;; (this-source-directory [form])
;; The folder of the file in which this form stands.
(defsyntax this-source-directory (asking stx-source-directory 0))

;; (this-source-path [form] path)
;; A path that starts at the folder of this file.
(defsyntax this-source-path (asking stx-source-path 1))

;; (this-source-content [form] path)
;; The bytes of a file beside this one, read when the program is compiled.
(defsyntax this-source-content (asking stx-source-content 1))
