;; Formatted output. Each name is a procedure, but where it is called with a literal string, that is
;; parsed and checked by the compiler, and the call reaches nothing in this file.
(import (only-in :jird/gerbil %format %format-plan %with-format-plan %list)
        (only-in :gerbil/core/serial-numbers %numbering) (only-in ./misc/repr repr))
(export format printf fprintf eprintf)

(def (letter-of piece) (and (fixnum? piece) (integer->char (fxand piece #xFF))))

;; Puts strings in place of the arguments that the primitive cannot print.
(def (prepare plan arguments)
  (if (or (null? plan) (null? arguments))
    arguments
    (let ((first (car arguments)) (rest (cdr arguments)))
      (case (letter-of (car plan))
        ((#f #\!) (prepare (cdr plan) arguments))
        ((#\r) (cons (repr first) (prepare (cdr plan) rest)))
        ((#\?)
         (unless (and (string? first) (pair? rest) (list? (car rest)))
           (error "~? takes a format string and a list, but got" arguments))
         (cons (render (%format-plan first) (car rest)) (prepare (cdr plan) (cdr rest))))
        (else (cons first (prepare (cdr plan) rest)))))))

(def (render plan arguments) (%format plan (prepare plan arguments) %numbering))

(def (print-formatted (port : :port) (text : :string) arguments)
  (let (plan (%format-plan text))
    (write-string (render plan arguments) port)
    (when (ormap (lambda (piece) (eq? (letter-of piece) #\!)) plan) (force-output port))))

(module procedures
  (export #t)
  (def (format (text : :string) . arguments) => :string (render (%format-plan text) arguments))
  (def (fprintf port text . arguments) (print-formatted port text arguments))
  (def (printf text . arguments) (print-formatted (current-output-port) text arguments))
  (def (eprintf text . arguments) (print-formatted (current-error-port) text arguments)))
(import (prefix-in procedures plain-))

(defrule (planned-string (argument ...) plan) (%format 'plan (%list argument ...) %numbering))

(defrule (planned-output port arguments plan)
  (let (target port) (write-string (planned-string arguments plan) target)))

(defrule (define-formatter (name operand ...) procedure (planned extra ...))
  (defrules name ()
    ((_ operand ... text . arguments)
     (%with-format-plan text arguments (planned extra ... arguments)
                        (procedure operand ... text . arguments)))
    ((_ . arguments) (procedure . arguments))
    (id procedure)))

;; (format text argument ...)
;; A string of the text, with each directive such as `~a` replaced by an argument.
(define-formatter (format) plain-format (planned-string))

;; (fprintf port text argument ...)
;; Writes what `format` gives to a port.
(define-formatter (fprintf port) plain-fprintf (planned-output port))

;; (printf text argument ...)
;; Writes what `format` gives to the current output port.
(define-formatter (printf) plain-printf (planned-output (current-output-port)))

;; (eprintf text argument ...)
;; Writes what `format` gives to the current error port.
(define-formatter (eprintf) plain-eprintf (planned-output (current-error-port)))
