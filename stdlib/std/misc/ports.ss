;; Reading and writing whole ports and files.
(import (only-in :jird/gerbil %set-echo!) :std/error
        (prefix-in (only-in :gerbil/core read-file-string) prelude-))
(export copy-port read-all-as-string read-file-string read-all-as-lines read-file-lines
        read-all-as-u8vector read-file-u8vector write-file-string write-file-lines
        force-current-outputs writeln output-contents call-with-output with-output
        call-with-input with-input char-port-eof? read-password)

(def chunk-size 65536)

;; Copies until the input ends. Passes on what has arrived, and does not wait for a whole chunk.
(def (copy-port (in : :port) (out : :port))
  (check-argument (input-port? in) "an input port" in)
  (check-argument (output-port? out) "an output port" out)
  (def (copy buffer read-some write-some)
    (let (count (read-some buffer 0 chunk-size in 1))
      (when (> count 0)
        (write-some buffer 0 count out)
        (copy buffer read-some write-some))))
  (if (and (byte-port? in) (byte-port? out))
    (copy (make-u8vector chunk-size) read-subu8vector write-subu8vector)
    (copy (make-string chunk-size) read-substring write-substring)))

;; All the text up to its end.
(def (read-all-as-string (port : :port)) => :string
  (let (text (read-line port #f))
    (if (string? text) text (string))))

;; The list of all the lines up to its end.
(def (read-all-as-lines (port : :port) separator: (separator #\newline)
                        include-separator?: (keep? #f))
  (read-all port (lambda (port) (read-line port separator keep?))))

;; All the bytes up to its end.
;;
;; The port sizes its own buffer.
(def (read-all-as-u8vector (port : :port) (buffer-size #f)) => :u8vector
  (let (bytes (read-bytevector (arithmetic-shift 1 59) port))
    (if (u8vector? bytes) bytes (u8vector))))

(def (with-settings file settings) (if (list? file) (append file settings) [path: file . settings]))

;; All the text of a file. The settings are those of `open-input-file`.
(def (read-file-string file settings: (settings []))
  (prelude-read-file-string (with-settings file settings)))

;; The list of the lines of a file. The settings are those of `open-input-file`.
(def (read-file-lines file settings: (settings []))
  (call-with-input-file (with-settings file settings) read-all-as-lines))

;; All the bytes of a file. The settings are those of `open-input-file`.
(def (read-file-u8vector file settings: (settings []) bufsize: (buffer-size #f))
  (call-with-input-file (with-settings file settings) read-all-as-u8vector))

;; Writes the text, and by default a newline if it does not end in one.
(def (write-file-string file (text : :string) settings: (settings []) newline-ending: (ends? #t))
  (call-with-output-file (with-settings file settings)
    (lambda (port)
      (write-string text port)
      (when (and ends? (not (string-suffix? "\n" text))) (newline port)))))

;; Displays each item as a line, and by default ends the last one too.
(def (write-file-lines file (lines : :list) settings: (settings []) newline-ending: (ends? #t))
  (call-with-output-file (with-settings file settings)
    (lambda (port)
      (let next ((rest lines))
        (when (pair? rest)
          (display (car rest) port)
          (when (or ends? (pair? (cdr rest))) (newline port))
          (next (cdr rest)))))))

;; Flushes the current output and error ports.
(def (force-current-outputs)
  (force-output (current-output-port))
  (force-output (current-error-port)))

;; Writes a datum and a newline, and forces them out.
(def (writeln datum (port : :port := (current-output-port)))
  (write datum port)
  (newline port)
  (force-output port))

;; The contents are a string, bytes, or a procedure that writes to the port.
(def (output-contents contents (port : :port := (current-output-port)))
  (cond ((procedure? contents) (contents port))
        ((string? contents) (write-string contents port))
        ((u8vector? contents) (write-bytevector contents port))
        (else (raise-bad-argument output-contents "a string, a u8vector or a procedure" contents))))

;; Writes what `output-contents` takes. The target is a port, #t for the current one, #f for a
;; string, or a file's path or settings.
(def (call-with-output target contents)
  (def (fill port) (output-contents contents port))
  (cond ((port? target) (fill target))
        ((not target) (call-with-output-string fill))
        ((eq? target #t) (fill (current-output-port)))
        ((or (string? target) (list? target)) (call-with-output-file target fill))
        (else (raise-bad-argument call-with-output "a port, a boolean, a path or settings"
                                  target))))

;; Calls `use` on a port. The source is a port, #t for the current one, the text or bytes
;; themselves, or a file's settings.
(def (call-with-input source (use : :procedure))
  (cond ((port? source) (use source))
        ((eq? source #t) (use (current-input-port)))
        ((string? source) (call-with-input-string source use))
        ((u8vector? source) (call-with-input-u8vector source use))
        ((list? source) (call-with-input-file source use))
        (else (raise-bad-argument call-with-input "a port, #t, text, bytes or settings" source))))

;; As `call-with-output`, with a name for the port.
(defrules with-output ()
  ((_ (port) body ...) (with-output (port port) body ...))
  ((_ (port target) body ...) (call-with-output target (lambda (port) body ...))))

;; As `call-with-input`, with a name for the port.
(defrules with-input ()
  ((_ (port) body ...) (with-input (port port) body ...))
  ((_ (port source) body ...) (call-with-input source (lambda (port) body ...))))

;; Whether it has no more characters.
(def (char-port-eof? (port : :port)) (eof-object? (peek-char port)))

;; Reads a line, which a terminal does not show.
(def (read-password (in : :port := (current-input-port)) (out : :port := (current-output-port))
                    prompt: (prompt "Password: "))
  (let (echoed? (and (tty? in) (%set-echo! in #f)))
    (unwind-protect
      (begin (display prompt out) (force-output out) (read-line in))
      (when echoed? (%set-echo! in #t) (newline out)))))

(defmethod {destroy :port} close-port)
