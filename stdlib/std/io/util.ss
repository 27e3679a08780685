;; Copying, and buffered readers and writers for the time of a call.
(import ./interface ./buffers/items ./bio/api (only-in ./bio/port return-to-port!))
(export io-copy! read-all-from-reader append-u8vectors call-with-buffered-reader
        with-buffered-reader call-with-buffered-writer with-buffered-writer)

;; Copies bytes or characters until the end of the input, and gives how many. It flushes nothing.
(def (io-copy! from to (buffer-or-size #f)) => :fixnum
  (def (copy like source sink)
    (let-values (((buffer capacity) (initial-buffer like buffer-or-size)))
      (let more ((buffer buffer) (total 0))
        (let* ((size (items-length buffer)) (count (read-some! source buffer 0 size)))
          (write-all! sink buffer 0 count)
          (cond ((fx= count 0) total)
                (else (more (if (and (fx= count size) (fx< size capacity))
                              (make-items like capacity)
                              buffer)
                            (fx+ total count))))))))
  (: (if (is-Reader? from)
       (copy #u8() (Reader from) (Writer to))
       (copy "" (StringReader from) (StringWriter to)))
     :fixnum))

;; Joins the u8vectors of all the lists.
(def (append-u8vectors . lists) => :u8vector (u8vector-concatenate (concatenate lists)))

;; Calls `f` on a BufferedReader of the source. `source` may also be #t or `stdin`, or a file's
;; settings. A port stays open, and gets back what was read ahead. A Reader without a buffer is
;; closed.
(def (call-with-buffered-reader source (f : :procedure))
  (cond ((memq source '(#t stdin)) (call-with-buffered-reader (current-input-port) f))
        ((pair? source) (call-with-input-file source (cut call-with-buffered-reader <> f)))
        ((try-BufferedReader source) => f)
        (else
         (let (reader (open-buffered-reader source))
           (unwind-protect (f reader)
                           (if (port? source)
                             (return-to-port! reader source)
                             (BufferedReader-close reader)))))))

;; Calls `f` on a BufferedWriter of the sink. For #f or `string`, and for `u8vector`, the result is
;; the output. `sink` may also be #t or `stdout`, or a file's path or settings. Any other is
;; flushed, and stays open.
(def (call-with-buffered-writer sink (f : :procedure))
  (def (collected get)
    (let (writer (open-buffered-writer #f))
      (f writer)
      (get writer)))
  (cond ((memq sink '(#f string)) (collected get-memory-output-string-utf8))
        ((eq? sink 'u8vector) (collected get-memory-output-u8vector))
        ((memq sink '(#t stdout)) (call-with-buffered-writer (current-output-port) f))
        ((or (string? sink) (pair? sink))
         (call-with-output-file sink (cut call-with-buffered-writer <> f)))
        (else
         (let (writer (open-buffered-writer sink))
           (unwind-protect (f writer) (BufferedWriter-flush writer))))))

;; As `call-with-buffered-reader`, with a name for the reader.
(defrules with-buffered-reader ()
  ((_ (name source) body ...)
   (call-with-buffered-reader source (lambda ((name : BufferedReader)) body ...)))
  ((recur name body ...) (recur (name name) body ...)))

;; As `call-with-buffered-writer`, with a name for the writer.
(defrules with-buffered-writer ()
  ((_ (name sink) body ...)
   (call-with-buffered-writer sink (lambda ((name : BufferedWriter)) body ...)))
  ((recur name body ...) (recur (name name) body ...)))
