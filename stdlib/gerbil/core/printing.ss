;; Reading and printing in Gerbil's notation.
prelude: :gerbil/core/base
(import ./serial-numbers)
(export read display write write-shared write-simple pretty-print pp
        displayln display* print println object->string)

(define (%await-datum port progress)
  (let ((result (%read-gerbil port progress)))
    (cond ((%suspended? result) (%fill-port port) (%await-datum port result))
          (else result))))

;; A port of objects has a vector attached, which starts with the procedure that moves one.
(define (%read-object port)
  (let ((attached (%port-attachment port)))
    (if (and (vector? attached) (input-port? port))
        ((vector-ref attached 0))
        (%await-datum port #f))))

(define (%write-object object port)
  (let ((attached (%port-attachment (%output-side port))))
    (if (and (vector? attached) (output-port? port))
        ((vector-ref attached 0) object)
        (%put object port 1))))

;; The next datum, in Gerbil's notation, or the end-of-file object.
(define read
  (case-lambda
    (() (%read-object (current-input-port)))
    (((port : :port)) (%read-object port))))

;; The numbers are those of `PrintStyle`.
(define (%put object port style)
  (if (%print-gerbil object port style %numbering) (%drain-port port)))

(defrule (define-printer (name object port) body ...)
  (define name
    (case-lambda
      ((object) (let ((port (current-output-port))) body ...))
      ((object (port : :port)) body ...))))

;; Prints for people: strings and characters have no quotes.
(define-printer (display object port) (%put object port 0))

;; Prints what `read` accepts, with labels for cycles.
(define-printer (write object port) (%write-object object port))

;; As `write`, with labels for all that is shared.
(define-printer (write-shared object port) (%put object port 2))

;; As `write`, without labels. A cycle is an error.
(define-printer (write-simple object port) (%put object port 3))

;; As `write`, in indented lines.
(define-printer (pretty-print object port) (%put object port 4) (newline port))
(define pp pretty-print)

(define (%display-all objects port)
  (do ((rest objects (cdr rest)))
      ((not (pair? rest)))
    (%put (car rest) port 0)))

;; Displays each on the current output port.
(define (display* . objects) (%display-all objects (current-output-port)))

;; Displays each on the current output port, and then a newline.
(define (displayln . objects)
  (let ((port (current-output-port)))
    (%display-all objects port)
    (newline port)))

(define (%display-leaves object port)
  (cond ((pair? object)
         (%display-leaves (car object) port)
         (%display-leaves (cdr object) port))
        ((vector? object) (%display-leaves (vector->list object) port))
        ((not (null? object)) (%put object port 0))))

;; Returns the port, which `port:` may give first.
(define (%print-leaves arguments)
  (let* ((has-port (and (pair? arguments) (eq? (car arguments) port:) (pair? (cdr arguments))))
         (port (if has-port (cadr arguments) (current-output-port))))
    (%display-leaves (if has-port (cddr arguments) arguments) port)
    port))

;; Displays the leaves of lists and vectors. The arguments may start with `port: port`.
(define (print . arguments) (%print-leaves arguments) #!void)

;; As `print`, and then a newline.
(define (println . arguments) (newline (%print-leaves arguments)))

;; What `write` would print, cut to the width if there is one.
(define object->string
  (case-lambda
    ((object) (%object->string object #xFFFFFFFFFFFF %numbering))
    ((object (width : :natural)) (%object->string object width %numbering))))
