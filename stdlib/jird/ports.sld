;; Ports: the optional arguments, and the waiting that the primitives leave to their callers.
(define-library (jird ports)
  (export current-input-port current-output-port current-error-port
          call-with-port call-with-input-file call-with-output-file
          with-input-from-file with-output-to-file
          read read-char peek-char read-line read-string char-ready?
          read-u8 peek-u8 read-bytevector read-bytevector! u8-ready?
          display write write-shared write-simple newline write-char write-string
          write-u8 write-bytevector flush-output-port)
  (import (jird core) (jird syntax))
  (begin
    (define-syntax %input (syntax-rules () ((_) (%current-port 0))))
    (define-syntax %output (syntax-rules () ((_) (%current-port 1))))

    (define-syntax define-port-parameter
      (syntax-rules ()
        ((_ name key suitable? complaint)
         (define name
           (case-lambda
             (() (%current-port key))
             ((token port)
              (cond ((not (eq? token %bind))
                     (%fail "a parameter takes no arguments, but got" (%list token port)))
                    ((suitable? port) (cons key port))
                    (else (%fail complaint (%list port))))))))))

    ;; (current-input-port)
    ;; The parameter for where input comes from by default.
    (define-port-parameter current-input-port 0 input-port? "expected an input port, but got")

    ;; (current-output-port)
    ;; The parameter for where output goes by default.
    (define-port-parameter current-output-port 1 output-port? "expected an output port, but got")

    ;; (current-error-port)
    ;; The parameter for where errors are reported.
    (define-port-parameter current-error-port 2 output-port? "expected an output port, but got")

    (define (%call-and-close port f)
      (let ((results (f port)))
        (close-port port)
        results))

    ;; Calls `f` on the port, and closes that when `f` returns.
    (define (call-with-port (port : :port) (f : :procedure)) (%call-and-close port f))

    ;; Calls `f` on a port that reads the file, and closes that when `f` returns.
    (define (call-with-input-file (path : :string) (f : :procedure))
      (%call-and-close (open-input-file path) f))

    ;; Calls `f` on a port that writes the file, and closes that when `f` returns.
    (define (call-with-output-file (path : :string) (f : :procedure))
      (%call-and-close (open-output-file path) f))

    ;; Calls the thunk with the file as the current input port.
    (define (with-input-from-file (path : :string) (thunk : :procedure))
      (%call-and-close (open-input-file path)
                       (lambda (port) (parameterize ((current-input-port port)) (thunk)))))

    ;; Calls the thunk with the file as the current output port.
    (define (with-output-to-file (path : :string) (thunk : :procedure))
      (%call-and-close (open-output-file path)
                       (lambda (port) (parameterize ((current-output-port port)) (thunk)))))

    ;; Defines `name` for an optional port.
    (define-syntax define-with-port
      (syntax-rules ()
        ((_ (name parameter ...) (port default) body)
         (define name
           (case-lambda
             ((parameter ...) (let ((port default)) body))
             ((parameter ... (port : :port)) body))))))

    ;; The loop is a procedure apart, so that only the first attempt is inlined.
    (define-syntax define-unit-reader
      (syntax-rules ()
        ((_ name attempt retry)
         (begin
           (define (retry port)
             (%fill-port port)
             (or (attempt port) (retry port)))
           (define-with-port (name) (port (%input)) (or (attempt port) (retry port)))))))

    ;; Takes the next character, or gives the end-of-file object.
    (define-unit-reader read-char %read-char %await-read-char)

    ;; As `read-char`, but leaves it to be read.
    (define-unit-reader peek-char %peek-char %await-peek-char)

    ;; Takes the next byte, or gives the end-of-file object.
    (define-unit-reader read-u8 %read-u8 %await-read-u8)

    ;; As `read-u8`, but leaves it to be read.
    (define-unit-reader peek-u8 %peek-u8 %await-peek-u8)

    (define (%ready? port peek)
      (cond ((peek port) #t)
            ((%fill-is-ready? port) (%fill-port port) (%ready? port peek))
            (else #f)))

    ;; Whether `read-char` would not have to wait.
    (define-with-port (char-ready?) (port (%input)) (%ready? port (lambda (p) (%peek-char p))))

    ;; Whether `read-u8` would not have to wait.
    (define-with-port (u8-ready?) (port (%input)) (%ready? port (lambda (p) (%peek-u8 p))))

    (define (%await-line port searched)
      (let ((result (%read-line port searched)))
        (cond ((%fixnum? result) (%fill-port port) (%await-line port result))
              (else result))))

    (define (%await-string port count progress)
      (let ((result (%read-string port count progress)))
        (cond ((pair? result) (%fill-port port) (%await-string port count result))
              (else result))))

    (define (%await-datum port progress)
      (let ((result (%read port progress)))
        (cond ((%suspended? result) (%fill-port port) (%await-datum port result))
              (else result))))

    (define (%await-bytes port count)
      (or (%read-bytevector port count)
          (begin (%fill-port port) (%await-bytes port count))))

    (define (%await-bytes-into port bytes start end)
      (or (%read-bytevector! port bytes start end)
          (begin (%fill-port port) (%await-bytes-into port bytes start end))))

    ;; The text up to LF, CRLF or CR, or the end-of-file object.
    (define-with-port (read-line) (port (%input)) (%await-line port 0))

    ;; The next datum, or the end-of-file object.
    (define-with-port (read) (port (%input)) (%await-datum port #f))

    ;; Up to so many characters, or the end-of-file object.
    (define-with-port (read-string (count : :natural)) (port (%input))
      (%await-string port count #f))

    ;; Up to so many bytes, or the end-of-file object.
    (define-with-port (read-bytevector (count : :natural)) (port (%input))
      (%await-bytes port count))

    ;; Reads into the bytes, and gives how many it stored, or the end-of-file object.
    (define read-bytevector!
      (case-lambda
        (((bytes : :bytevector)) (%await-bytes-into (%input) bytes 0 (bytevector-length bytes)))
        (((bytes : :bytevector) (port : :port))
         (%await-bytes-into port bytes 0 (bytevector-length bytes)))
        (((bytes : :bytevector) (port : :port) (start : :natural))
         (%await-bytes-into port bytes start (bytevector-length bytes)))
        (((bytes : :bytevector) (port : :port) (start : :natural) (end : :natural))
         (%await-bytes-into port bytes start end))))

    (define-syntax define-writer
      (syntax-rules ()
        ((_ signature port put)
         (define-with-port signature (port (%output)) (if put (%drain-port port))))))

    ;; Prints for people: strings and characters have no quotes.
    ;;
    ;; The numbers are those of `PrintStyle`.
    (define-writer (display v) port (%print v port 0))

    ;; Prints what `read` accepts, with labels for cycles.
    (define-writer (write v) port (%print v port 1))

    ;; As `write`, with labels for all that is shared.
    (define-writer (write-shared v) port (%print v port 2))

    ;; As `write`, without labels. A cycle is an error.
    (define-writer (write-simple v) port (%print v port 3))
    ;; Ends the line.
    (define-writer (newline) port (%newline port))
    ;; Writes a character.
    (define-writer (write-char (c : :char)) port (%write-char c port))
    ;; Writes a byte.
    (define-writer (write-u8 (byte : :byte)) port (%write-u8 byte port))

    ;; Writes out what the port has buffered.
    (define-with-port (flush-output-port) (port (%output)) (%drain-port port))

    (define (%put-string s port start end)
      (if (%write-string s port start end) (%drain-port port)))

    ;; Writes the text, or a range of it.
    (define write-string
      (case-lambda
        (((s : :string)) (%put-string s (%output) 0 (string-length s)))
        (((s : :string) (port : :port)) (%put-string s port 0 (string-length s)))
        (((s : :string) (port : :port) (start : :natural))
         (%put-string s port start (string-length s)))
        (((s : :string) (port : :port) (start : :natural) (end : :natural))
         (%put-string s port start end))))

    (define (%put-bytes bytes port start end)
      (if (%write-bytevector bytes port start end) (%drain-port port)))

    ;; Writes the bytes, or a range of them.
    (define write-bytevector
      (case-lambda
        (((bytes : :bytevector)) (%put-bytes bytes (%output) 0 (bytevector-length bytes)))
        (((bytes : :bytevector) (port : :port)) (%put-bytes bytes port 0 (bytevector-length bytes)))
        (((bytes : :bytevector) (port : :port) (start : :natural))
         (%put-bytes bytes port start (bytevector-length bytes)))
        (((bytes : :bytevector) (port : :port) (start : :natural) (end : :natural))
         (%put-bytes bytes port start end))))))
