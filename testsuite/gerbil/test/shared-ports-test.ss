;; Ports and processes among threads.
(import :std/os/temporaries :std/test)
(export shared-ports-test)

(def (cat) (open-process [path: "cat"]))
(def (finish port) (close-port port) (process-status port))
(def (is-zombie-or-alive? pid)
  (zero? (shell-command (string-append "kill -0 " pid " 2>/dev/null"))))

(def shared-ports-test
  (test-suite "ports among threads"
    (test-case "a writer and a reader of one process wait for each other"
      (let* ((port (cat))
             (text (make-string 1000000 #\λ))
             (writer (spawn (lambda () (write-string text port) (close-output-port port)))))
        (check (equal? (read-line port #f) text) => #t)
        (thread-join! writer)
        (check (finish port) => 0)))

    (test-case "either end of a FIFO may be opened first"
      (call-with-temporary-file-name "fifo"
        (lambda (path)
          (def (send) (write-file-string path "through"))
          (def (receive) (read-file-string path))
          (def (after-pause f) (thread-sleep! .005) (f))
          (create-fifo path)
          (let (writer (spawn after-pause send))
            (check (receive) => "through")
            (thread-join! writer))
          (let (reader (spawn after-pause receive))
            (send)
            (check (thread-join! reader) => "through")))))

    (test-case "readers of one port each get whole items"
      (for-each
       (lambda (reader parse)
         (let* ((port (open-string))
                (readers (map (lambda (i) (spawn read-all port reader)) (iota 4)))
                (text (call-with-output-string
                       (lambda (out) (for-each (lambda (i) (write [i] out) (newline out))
                                               (iota 90 100))))))
           (string-for-each (lambda (c i) (write-char c port) (when (char=? i #\1) (thread-yield!)))
                            text (string-append (substring text 2 540) "  "))
           (close-output-port port)
           (check (list-sort < (map (lambda (item) (car (parse item)))
                                    (concatenate (map thread-join! readers))))
                  => (iota 90 100))))
       [read read-line (cut read-string 6 <>)]
       (let (parse (cut call-with-input-string <> read)) [identity parse parse])))

    (test-case "closing a port wakes its reader"
      (let* ((port (cat)) (reader (thread (cut read-line port))))
        (thread-yield!)
        (finish port)
        (check-exception (thread-join! reader) uncaught-exception?)))

    (test-case "an input timeout reads as the end, unless its thunk says to go on"
      (let ((port (cat)) (calls 0))
        (input-port-timeout-set! port 0.002)
        (check (read-char port) ? eof-object?)
        (input-port-timeout-set! port -inf.0
                                 (lambda ()
                                   (set! calls (+ calls 1))
                                   (input-port-timeout-set! port #f)
                                   (write-string "late\n" port)
                                   #t))
        (check (read-line port) => "late")
        (check calls => 1)
        (finish port)))

    (test-case "an output timeout raises"
      (let (port (cat))
        (output-port-timeout-set! port 0.01)
        (check-exception (write-u8vector (make-u8vector 4000000 0) port) os-exception?)
        (check-exception (close-port port) os-exception?)
        (check (output-port-open? port) => #f)
        (process-status port)))

    (test-case "waiting for a process stops only one thread"
      (let* ((port (cat)) (waiter (spawn process-status port)))
        (check (process-status port 0.002 'running) => 'running)
        (close-port port)
        (check (thread-join! waiter) => 0)))

    (test-case "a process is reaped unasked"
      (let (pid (number->string (process-pid (open-process [path: "true"]))))
        (check (let retry ((tries 1000))
                 (and (is-zombie-or-alive? pid) (or (= tries 0) (retry (- tries 1)))))
               => #f)))

    (test-case "a pipe in memory"
      (let-values (((near far) (open-u8vector-pipe '#u8(1))))
        (write-u8 2 near)
        (write-u8 3 far)
        (check (read-bytevector 2 far) => '#u8(1 2))
        (check (read-u8 near) => 3)
        (check (u8-ready? near) => #f)
        (check-exception (read-u8 near) deadlock-exception?)
        (close-output-port far)
        (check (read-u8 near) ? eof-object?))
      (let (port (open-string "a"))
        (write 'b port)
        (check (get-output-string port) => "ab")
        (write-string (make-string 300000 #\x) port)
        (check (string-length (read-string 299999 port)) => 299999)
        (check (input-port-characters-buffered port) => 1)))))
