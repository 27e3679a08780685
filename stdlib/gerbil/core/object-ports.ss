;; Ports that carry objects, through `read` and `write`.
prelude: :gerbil/core/base
(import ./files ./lists ./pipes ./ports ./scheduler)
(export open-vector open-vector-pipe open-input-vector open-output-vector get-output-vector
        call-with-input-vector call-with-output-vector with-input-from-vector with-output-to-vector
        open-directory vector-port? directory-port? tcp-server-port?
        %make-object-port %attached %await-input)

;; Each side of such a port has a vector attached. printing.ss knows its first slot.
(def (%make-object-port port transfer kind await detail)
  (%attach-to-port! port (vector transfer kind await detail)))

(def (has-kind? v kind)
  (and (port? v) (vector? (%port-attachment v)) (eq? (vector-ref (%port-attachment v) 1) kind)))

(def (%attached port kind)
  (if (has-kind? port kind)
      (vector-ref (%port-attachment port) 3)
      (%fail "expected another kind of port, but got" (list port))))

;; Whether it is a port of objects in memory.
(def (vector-port? v) (has-kind? v 'vector))
;; Whether `open-directory` has made it.
(def (directory-port? v) (has-kind? v 'directory))
;; Whether `open-tcp-server` has made it.
(def (tcp-server-port? v) (has-kind? v 'tcp-server))

;; Returns when reading any input port would not wait.
(def (%await-input port)
  (cond ((vector? (%port-attachment port)) ((vector-ref (%port-attachment port) 2)))
        ((textual-port? port) (peek-char port))
        (else (peek-u8 port))))

;; The objects wait in a queue, and a byte for each goes through a pipe, which does the waiting.
(def (object-pipe kind items)
  (let* ((input (open-input-bytevector (bytevector)))
         (output (open-output-bytevector))
         (head (list #f))
         (tail head))
    (def (take)
      (if (eof-object? (read-u8 input))
          (eof-object)
          (%atomically (set! head (cdr head)) (car head))))
    (def (put item)
      (unless (output-port-open? output) (%fail "the port is closed:" (list output)))
      (%atomically (set-cdr! tail (list item)) (set! tail (cdr tail)))
      (write-u8 0 output))
    (def (take-all)
      (if (and (pair? (cdr head)) (u8-ready? input))
          (let ((item (take))) (cons item (take-all)))
          '()))
    (%join-ports! input output)
    (for-each put items)
    (values (%make-object-port input take kind (lambda () (peek-u8 input)) #f)
            (%make-object-port output put kind #f take-all))))

(def (items-in given)
  (vector->list (: (pgetq init: (%settings given init:) '#()) :vector)))

(def (vector-pipe given) (object-pipe 'vector (items-in given)))

(def (input-of kind items)
  (let-values (((input output) (object-pipe kind items)))
    (close-port output)
    input))

;; A port of objects, which reads back what is written to it.
(def (open-vector (given '())) (%port-loop vector-pipe given))

;; Two ports of objects, each of which reads what is written to the other.
(def (open-vector-pipe (first '()) (second #f)) (%port-pair vector-pipe first second))

;; A port from which `read` gives the elements of a vector.
(def (open-input-vector (given '())) (input-of 'vector (items-in given)))

;; A port that collects what `write` is given, for `get-output-vector`.
(def (open-output-vector (given '())) (let-values (((input output) (vector-pipe given))) output))
;; Takes what has been written to the port, as a vector.
(def (get-output-vector port) (list->vector ((%attached (%output-port port) 'vector))))

;; Calls `f` on a port that reads the elements of a vector.
(def (call-with-input-vector given (f : :procedure)) (f (open-input-vector given)))

;; Calls the thunk with the elements of a vector as the current input.
(def (with-input-from-vector given (thunk : :procedure))
  (with-input-from-port (open-input-vector given) thunk))

;; Calls `f` on a new port, and gives a vector of what was written to that.
(def call-with-output-vector
  (case-lambda
    ((f) (call-with-output-vector '() f))
    ((given (f : :procedure))
     (let ((port (open-output-vector given)))
       (f port)
       (get-output-vector port)))))

;; Calls the thunk, and gives a vector of what it wrote to the current output port.
(def with-output-to-vector
  (case-lambda
    ((thunk) (with-output-to-vector '() thunk))
    ((given (thunk : :procedure))
     (call-with-output-vector given (lambda (port) (with-output-to-port port thunk))))))

;; A port from which `read` gives the names in a folder.
(def (open-directory (given ".")) (input-of 'directory (directory-files given)))
