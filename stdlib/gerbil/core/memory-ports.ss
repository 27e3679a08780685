;; Ports on strings and on u8vectors. Those on u8vectors carry text too.
prelude: :gerbil/core/base
(import ./lists ./ports (prefix-in (only-in :jird/gerbil open-input-string open-output-string
                                            get-output-string open-input-bytevector
                                            open-output-bytevector get-output-bytevector)
                                   %plain-))
(export #t (rename: open-input-u8vector open-input-bytevector)
        (rename: open-output-u8vector open-output-bytevector)
        (rename: get-output-u8vector get-output-bytevector))

(def (%contents given empty)
  (let ((settings (%settings given init:)))
    (when (or (eq? (pgetq char-encoding: settings) 'ISO-8859-1)
              (eq? (pgetq eol-encoding: settings) 'cr-lf))
      (%fail "a port in memory is in UTF-8 and ends lines with LF, but got" (list given)))
    (pgetq init: settings empty)))

;; A port that reads a string.
(def (open-input-string (given ""))
  (%plain-open-input-string (if (string? given) given (%contents given ""))))

;; A port that reads a u8vector, as bytes or as text.
(def (open-input-u8vector (given '#u8()))
  (%carry-text!
   (%plain-open-input-bytevector (if (bytevector? given) given (%contents given '#u8())))))

;; A port that collects text, for `get-output-string`.
(def (open-output-string (given '()))
  (let ((port (%plain-open-output-string)))
    (unless (null? given) (write-string (%contents given "") port))
    port))

;; A port that collects bytes or text, for `get-output-u8vector`.
(def (open-output-u8vector (given '()))
  (let ((port (%carry-text! (%plain-open-output-bytevector))))
    (unless (null? given) (write-bytevector (%contents given '#u8()) port))
    port))

(defrule (%define-family (open-input open-output get-output plain-get)
                         (call-with-input with-input call-with-output with-output))
  (begin
    ;; What the port has collected. Unlike that of R7RS, it empties the port.
    (def (get-output (port : :port))
      (let ((contents (plain-get port)))
        (%clear-output! port)
        contents))
    ;; Calls `f` on a port that reads what is given.
    (def (call-with-input given (f : :procedure)) (f (open-input given)))
    ;; Calls the thunk with what is given as the current input.
    (def (with-input given (thunk : :procedure)) (with-input-from-port (open-input given) thunk))
    ;; Calls `f` on a new port, and gives what was written to that.
    (def call-with-output (%collecting open-output plain-get (f port) (f port)))
    ;; Calls the thunk, and gives what it wrote to the current output port.
    (def with-output
      (%collecting open-output plain-get (thunk port) (with-output-to-port port thunk)))))

(defrule (%collecting open get (f port) use)
  (case-lambda
    (((f : :procedure)) (let ((port (open))) use (get port)))
    ((given (f : :procedure)) (let ((port (open given))) use (get port)))))

(%define-family (open-input-string open-output-string get-output-string %plain-get-output-string)
                (call-with-input-string with-input-from-string
                 call-with-output-string with-output-to-string))

(%define-family (open-input-u8vector open-output-u8vector get-output-u8vector
                 %plain-get-output-bytevector)
                (call-with-input-u8vector with-input-from-u8vector
                 call-with-output-u8vector with-output-to-u8vector))
