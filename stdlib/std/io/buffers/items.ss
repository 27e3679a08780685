;; What bytes and text have in common. `items` are a u8vector, which goes with a Reader or a Writer,
;; or a string, which goes with a StringReader or a StringWriter.
;; For the library's own use.
(import :std/error ../interface)
(export #t)

(def default-buffer-size 32768)
(def small-buffer-size 4096)
(def very-small-buffer-size 256)
;; Any one character or number fits.
(def least-buffer-size 16)

(def (items-length items) => :fixnum
  (if (string? items) (string-length items) (u8vector-length items)))

(def (make-items like size) (if (string? like) (make-string size) (make-u8vector size)))

(def (copy-items! to at from start end)
  (if (string? to) (string-copy! to at from start end) (u8vector-copy! to at from start end)))

(def (list->items like items) (if (string? like) (list->string items) (list->u8vector items)))

(def (sub-items items start end)
  (if (string? items) (substring items start end) (subu8vector items start end)))

;; A buffer to start with, and the size that it may grow to. Most never need that much.
(def (initial-buffer like buffer-or-size)
  (def size
    (cond ((nonnegative-fixnum? buffer-or-size) buffer-or-size)
          ((if (string? like) (string? buffer-or-size) (u8vector? buffer-or-size))
           (items-length buffer-or-size))
          ((not buffer-or-size) default-buffer-size)
          (else (raise-bad-argument buffer "a buffer or its size" buffer-or-size))))
  (def capacity (fxmax size least-buffer-size))
  (values (if (and (eq? size capacity) buffer-or-size (not (fixnum? buffer-or-size)))
            buffer-or-size
            (make-items like (fxmin capacity 1024)))
          capacity))

(def (read-some! source items start end) => :fixnum
  (let (count (if (string? items)
                (&StringReader-read-string source items start end 0)
                (&Reader-read source items start end 0)))
    (if (fx<= 0 count (fx- end start))
      count
      (raise-io-error read "the reader gave a count outside its range" source count))))

;; Calls `(read-some at)` once, and again until it has `need`, and then while `(ready?)`.
(def (read-at-least start end need read-some (ready? false)) => :fixnum
  (let more ((at start))
    (let* ((count (if (fx< at end) (read-some at) 0))
           (total (fx- (fx+ at count) start)))
      (cond ((and (fx> count 0) (or (fx< total need) (ready?))) (more (fx+ at count)))
            ((fx< total need) (raise-premature-end-of-input read need: need got: total))
            (else total)))))

;; Calls `(write-some at)` until the range is used up.
(def (write-fully start end write-some) => :fixnum
  (let more ((at start))
    (if (fx< at end)
      (let (count (write-some at))
        (if (fx> count 0) (more (fx+ at count)) (raise-io-error write "the writer takes nothing")))
      (fx- end start))))

(def (write-all! sink items start end) => :fixnum
  (write-fully start end
               (lambda (at)
                 (if (string? items)
                   (&StringWriter-write-string sink items at end)
                   (&Writer-write sink items at end)))))

;; The characters of a separator, which is one, a list of them, or #f for none.
(def (separator->string separator) => :string
  (cond ((char? separator) (string separator))
        ((not separator) "")
        (else (list->string separator))))
