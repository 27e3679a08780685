;; The buffers behind BufferedWriter and BufferedStringWriter.
;; For the library's own use.
(import :std/error ../interface ./items)
(export (struct-out output-buffer byte-output char-output) open-output-buffer make-room!
        put-byte! put-char! put-buffered put-items! output-contents memory-output)

;; `sink` is a view, or #f to keep all the output. With one, `items` grow only to `capacity`.
;; `limit` is their length, and 0 once it is closed.
(defstruct output-buffer (items (position : :fixnum) (limit : :fixnum) sink (capacity : :fixnum)))
(defstruct (byte-output output-buffer) () final: #t)
(defstruct (char-output output-buffer) () final: #t)

(def (open-output-buffer like sink buffer-or-size)
  (let-values (((items capacity) (initial-buffer like buffer-or-size)))
    (if (string? items)
      (char-output items 0 (string-length items) sink capacity)
      (byte-output items 0 (u8vector-length items) sink capacity))))

(def (closed? (out : output-buffer)) (fx= out.limit 0))

(def (check-open out)
  (when (closed? out) (raise-io-closed write "the writer is closed")))

;; Nobody knows how much of a failed write has arrived, so none of it is ever written again.
(def (drain! (out : output-buffer))
  (when out.sink
    (let (end out.position)
      (set! out.position 0)
      (write-all! out.sink out.items 0 end)
      (void))))

;; `count` is at most the capacity.
(def (make-room! (out : output-buffer) (count : :fixnum))
  (check-open out)
  (when (fx> (fx+ out.position count) out.capacity) (drain! out))
  (when (fx> (fx+ out.position count) out.limit)
    (let* ((wanted (fxmax (fx+ out.position count) (fx* 2 out.limit)))
           (items (make-items out.items (if out.sink (fxmin wanted out.capacity) wanted))))
      (copy-items! items 0 out.items 0 out.position)
      (set! out.items items)
      (set! out.limit (items-length items)))))

;; The fast path. It stores an item if the view is of such a buffer and that has room, and gives 1.
(defrule (put-buffered class? store! view item otherwise)
  (let (out (&interface-instance-object view))
    (if (and (class? out) (fx< (output-buffer-position out) (output-buffer-limit out)))
      (store-next! store! out item)
      otherwise)))

(defrule (store-next! store! out item)
  (let (position (output-buffer-position out))
    (store! (output-buffer-items out) position item)
    (set! (output-buffer-position out) (fx+ position 1))
    1))

(defrule (define-step put! class store!)
  (def (put! (out : class) item) => :fixnum
    (unless (fx< out.position out.limit) (make-room! out 1))
    (store-next! store! out item)))

(define-step put-byte! byte-output u8vector-set!)
(define-step put-char! char-output string-set!)

(def (put-items! (out : output-buffer) items (start : :fixnum) (end : :fixnum)) => :fixnum
  (let (count (fx- end start))
    (cond ((and out.sink (fx>= count out.capacity))
           (check-open out)
           (drain! out)
           (write-all! out.sink items start end))
          (else
           (unless (fx< (fx+ out.position count) out.limit) (make-room! out count))
           (copy-items! out.items out.position items start end)
           (set! out.position (fx+ out.position count))
           count))))

(def (output-contents (out : output-buffer)) (sub-items out.items 0 out.position))

;; The buffer of a view that keeps its output, if that passes `kind?`.
(def (memory-output view kind?)
  (let (out (if (interface-instance? view) (interface-instance-object view) view))
    (if (and (kind? out) (not (output-buffer-sink out)))
      out
      (raise-bad-argument output "a writer that keeps its output in memory" view))))

(defmethod {flush output-buffer} drain!)

(defmethod {close output-buffer}
  (lambda (self)
    (unless (closed? self)
      (set! self.limit 0)
      (when self.sink (unwind-protect (drain! self) (Closer-close self.sink))))))

(defmethod {reset! output-buffer}
  (lambda (self sink close?)
    (if close? {close self} (drain! self))
    (set! self.position 0)
    (set! self.limit (items-length self.items))
    (set! self.capacity (fxmax self.capacity self.limit))
    (set! self.sink sink)))

(defmethod {write byte-output} put-items!)
(defmethod {write-u8 byte-output} put-byte!)
(defmethod {write-string char-output} put-items!)
(defmethod {write-char char-output} put-char!)
