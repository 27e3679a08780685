;; Gambit's ways to read and write a port, and the settings that open one.
prelude: :gerbil/core/base
(import ./lists (only-in ./printing read))
(export #t (rename: byte-port? binary-port?) (rename: textual-port? character-port?)
        (rename: port? object-port?))

;; Whether it is a port that has only text.
(def (string-port? v) (and (port? v) (not (byte-port? v))))
;; Whether it is a port of bytes in memory.
(def (u8vector-port? v) (and (byte-port? v) (not (device-port? v))))

(def (%input-port (port : :port))
  (if (input-port? port) port (%fail "expected an input port, but got" (list port))))
(def (%output-port (port : :port))
  (if (output-port? port)
      (%output-side port)
      (%fail "expected an output port, but got" (list port))))

(def (%is-valid-setting? key v)
  (case key
    ((path:) (string? v))
    ((init:) (or (string? v) (bytevector? v) (vector? v)))
    ((permissions: output-width:) (and (%fixnum? v) (>= v 0)))
    ((append: truncate: char-encoding-errors: show-console:) (boolean? v))
    ((stdin-redirection: stdout-redirection: stderr-redirection:) (boolean? v))
    ((arguments:) (list? v))
    ((environment:) (or (not v) (list? v)))
    ((directory:) (or (not v) (string? v)))
    ((pseudo-terminal: tls-context: capacity:) (not v))
    ((permanent-close:) v)
    ((address: server-address: local-address:) #t)
    ((port-number: local-port-number: backlog:) (and (%fixnum? v) (<= 0 v 65535)))
    ((keep-alive: coalesce: reuse-address:) (boolean? v))
    ((create:) (memq v '(#f #t maybe)))
    ((buffering:) (memq v '(#f #t line)))
    ((ignore-hidden:) (memq v '(#f #t dot-and-dot-dot)))
    ((direction:) (memq v '(input output input-output)))
    ((char-encoding:) (memq v '(UTF-8 UTF ASCII ISO-8859-1)))
    ((eol-encoding:) (memq v '(lf cr-lf)))
    (else #f)))

;; A checked list of settings. What is no list stands for the setting `key` alone.
(def (%settings given key)
  (let ((settings (if (list? given) given (list key given))))
    (let check ((rest settings))
      (cond ((null? rest) settings)
            ((null? (cdr rest)) (%fail "expected a value for the setting" rest))
            ((%is-valid-setting? (car rest) (cadr rest)) (check (cddr rest)))
            ((eq? settings given) (%fail "unsupported setting" (take rest 2)))
            (else (%fail "expected a string or a list of settings, but got" (list given)))))))

(def (%configured port settings)
  (let ((buffering (pgetq buffering: settings 'unchanged)))
    (unless (eq? buffering 'unchanged) (%set-buffering! port buffering))
    (when (eq? (pgetq char-encoding: settings) 'ISO-8859-1) (%convert-text! port #t))
    (when (eq? (pgetq eol-encoding: settings) 'cr-lf) (%convert-text! port #f))
    (unless (eq? (%output-side port) port) (%configured (%output-side port) settings))
    port))

;; Changes settings such as `buffering:` and `char-encoding:`.
(def (port-settings-set! (port : :port) (settings : :list))
  (%configured port (%settings settings #f))
  #!void)

;; Writes out what the port has buffered.
(def (force-output (port : :port := (current-output-port)) (level : :natural := 0))
  (%drain-port port))

;; The current input port, since the REPL talks through the standard ones.
(def (repl-input-port) (current-input-port))
;; The current output port.
(def (repl-output-port) (current-output-port))
;; The current error port.
(def (repl-error-port) (current-error-port))

;; Calls the thunk with the port as the current input port.
(def (with-input-from-port (port : :port) (thunk : :procedure))
  (parameterize ((current-input-port port)) (thunk)))

;; Calls the thunk with the port as the current output port.
(def (with-output-to-port (port : :port) (thunk : :procedure))
  (parameterize ((current-output-port port)) (thunk)))

(def (%read-through port separator keeps? searched)
  (let ((result (%read-until port separator keeps? searched)))
    (cond ((%fixnum? result) (%fill-port port) (%read-through port separator keeps? result))
          (else result))))

(def (%read-at-most port separator keeps? (limit : :natural))
  (let loop ((chars '()) (count 0))
    (let ((c (and (< count limit) (read-char port))))
      (cond ((and (char? c) (not (eq? c separator))) (loop (cons c chars) (+ count 1)))
            ((and (eof-object? c) (null? chars)) c)
            (else (list->string (reverse (if (and keeps? (char? c)) (cons c chars) chars))))))))

;; The text up to a newline or another separator, or the end-of-file object. The separator #f reads
;; to the end.
(def read-line
  (case-lambda
    (() (%read-through (current-input-port) #\newline #f 0))
    (((port : :port)) (%read-through port #\newline #f 0))
    (((port : :port) separator) (%read-through port (%separator separator) #f 0))
    (((port : :port) separator keeps?) (%read-through port (%separator separator) keeps? 0))
    (((port : :port) separator keeps? limit)
     (%read-at-most port (%separator separator) keeps? limit))))

(def (%separator v)
  (if (or (char? v) (not v)) v (%fail "expected a character or #f, but got" (list v))))

;; The list of all that the reader gets from the port.
(def (read-all (port : :port := (current-input-port)) (reader : :procedure := read))
  (let loop ((items '()))
    (let ((item (reader port)))
      (if (eof-object? item) (reverse items) (loop (cons item items))))))

;; Each of these returns how many units it has moved. `needed` is how many are worth waiting for.
(def (%read-bytes bytes start end port needed)
  (let ((count (%read-some-bytes! port bytes start end needed)))
    (cond ((not count) (%fill-port port) (%read-bytes bytes start end port needed))
          ((eof-object? count) 0)
          (else count))))

;; Reads into a range of the bytes, and gives how many it stored.
(def (read-subu8vector (bytes : :bytevector) (start : :natural) (end : :natural)
                       (port : :port := (current-input-port)) (needed : :natural := end))
  (%read-bytes bytes start end port needed))

;; Reads into the bytes, and gives how many it stored.
(def (read-u8vector (bytes : :bytevector) (port : :port) (start : :natural := 0)
                    (end : :natural := (bytevector-length bytes)))
  (%read-bytes bytes start end port end))

;; Writes a range of the bytes, and gives their number.
(def (write-subu8vector (bytes : :bytevector) (start : :natural) (end : :natural)
                        (port : :port := (current-output-port)))
  (when (%write-bytevector bytes port start end) (%drain-port port))
  (- end start))

;; Writes the bytes, and gives their number.
(def (write-u8vector (bytes : :bytevector) (port : :port) (start : :natural := 0)
                     (end : :natural := (bytevector-length bytes)))
  (when (%write-bytevector bytes port start end) (%drain-port port))
  (- end start))

;; Reads into a range of the string, and gives how many characters it stored.
(def (read-substring (s : :string) (start : :natural) (end : :natural)
                     (port : :port := (current-input-port)) (needed : :natural := end))
  (unless (<= start end (string-length s))
    (%fail "expected a range within the string, but got" (list start end)))
  (let* ((awaited (read-string (min needed (- end start)) port))
         (text (if (eof-object? awaited) "" awaited)))
    (%string-copy! s start text 0 (string-length text))
    (let more ((i (+ start (string-length text))))
      (let ((c (and (< i end) (char-ready? port) (read-char port))))
        (cond ((char? c) (string-set! s i c) (more (+ i 1)))
              (else (- i start)))))))

;; Writes a range of the string, and gives its length.
(def (write-substring (s : :string) (start : :natural) (end : :natural)
                      (port : :port := (current-output-port)))
  (when (%write-string s port start end) (%drain-port port))
  (- end start))

;; How many bytes it has read ahead.
(def (input-port-bytes-buffered port) (%port-buffered (%input-port port) #f))
;; How many characters it has read ahead.
(def (input-port-characters-buffered port) (%port-buffered (%input-port port) #t))

;; Gives 80.
(def (output-port-width port) (%output-port port) 80)
;; The line of its next character, from 1.
(def (input-port-line port) (%port-line (%input-port port)))
;; The column of its next character, from 1.
(def (input-port-column port) (%port-column (%input-port port)))
;; The line of its next character, from 1.
(def (output-port-line port) (%port-line (%output-port port)))
;; The column of its next character, from 1.
(def (output-port-column port) (%port-column (%output-port port)))

(defrule (%byte-position checked)
  (case-lambda
    ((port) (%seek-port! (checked port) 0 1))
    ((port position) (%seek-port! (checked port) position 0))
    ((port distance origin) (%seek-port! (checked port) distance origin))))

;; The position in its file. With a position, it first moves there.
(def input-port-byte-position (%byte-position %input-port))

;; The position in its file. With a position, it first moves there.
(def output-port-byte-position (%byte-position %output-port))
