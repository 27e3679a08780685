;; The buffers behind BufferedReader and BufferedStringReader.
;;
;;   | consumed | unread     | free |
;;              ^position    ^limit
;; For the library's own use.
(import :std/error ../interface ./items ./limited)
(export (struct-out input-buffer byte-input char-input) open-input-buffer open-memory-input
        fill-input! input-ready? if-buffered-byte if-buffered-char)

;; `source` is a view, or #f if all the input is in memory. `capacity` is the size that `items`
;; may grow to, or #f while they are the user's and must not be changed.
(defstruct input-buffer (items (position : :fixnum) (limit : :fixnum) source capacity closed?))
(defstruct (byte-input input-buffer) () final: #t)
(defstruct (char-input input-buffer) () final: #t)

(def (make-input items limit source capacity)
  (if (string? items)
    (char-input items 0 limit source capacity #f)
    (byte-input items 0 limit source capacity #f)))

(def (open-input-buffer like source buffer-or-size)
  (let-values (((items capacity) (initial-buffer like buffer-or-size)))
    (make-input items 0 source capacity)))

(def (open-memory-input items) (make-input items (items-length items) #f #f))

(def (check-open (in : input-buffer))
  (when in.closed? (raise-io-closed read "the reader is closed")))

(def (unread (in : input-buffer)) => :fixnum (fx- in.limit in.position))

;; Whether it has input, after waiting for some if it had none.
(def (fill-input! (in : input-buffer))
  (check-open in)
  (or (fx< in.position in.limit)
      (and in.source
           (let (size (items-length in.items))
             (when (and (fx= in.limit size) (fx< size in.capacity))
               (set! in.items (make-items in.items (fxmin (fx* 4 size) in.capacity))))
             (set! in.position 0)
             (set! in.limit 0)
             (set! in.limit (read-some! in.source in.items 0 (items-length in.items)))
             (fx> in.limit 0)))))

;; Whether more can be read without waiting. A file that has filled the buffer is taken to have more
;; or to end, so that a read of one is never short.
(def (input-ready? (in : input-buffer))
  (or (fx< in.position in.limit)
      (and in.source (fx= in.limit (items-length in.items)) (is-Seeker? in.source))))

;; The fast paths. If a view is of such a buffer and that has input, `item` is the next, and
;; `(consume!)` moves past it.
(defrule (if-buffered class? ref (item consume!) view then otherwise)
  (let ((in (&interface-instance-object view)) (slowly (lambda () otherwise)))
    (if (class? in)
      (let (position (input-buffer-position in))
        (defrule (consume!) (set! (input-buffer-position in) (fx+ position 1)))
        (if (fx< position (input-buffer-limit in))
          (let (item (ref (input-buffer-items in) position)) then)
          (slowly)))
      (slowly))))

(defrule (if-buffered-byte . operands) (if-buffered byte-input? u8vector-ref . operands))
(defrule (if-buffered-char . operands) (if-buffered char-input? string-ref . operands))

(def (peek-item (in : input-buffer))
  (cond ((not (or (fx< in.position in.limit) (fill-input! in))) #!eof)
        ((string? in.items) (string-ref in.items in.position))
        (else (u8vector-ref in.items in.position))))

(def (take-item! (in : input-buffer))
  (let (item (peek-item in))
    (unless (eof-object? item) (set! in.position (fx+ in.position 1)))
    item))

(def (read-items (in : input-buffer) items start end need)
  (def (read-some at)
    (cond ((and in.source (fx= (unread in) 0) (fx>= (fx- end at) in.capacity))
           (read-some! in.source items at end))
          ((fill-input! in)
           (let ((from in.position) (count (fxmin (unread in) (fx- end at))))
             (copy-items! items at in.items from (fx+ from count))
             (set! in.position (fx+ from count))
             count))
          (else 0)))
  (check-open in)
  (read-at-least start end need read-some (lambda () (input-ready? in))))

;; The room in front doubles what there is, so that many small steps back take linear time.
(def (make-room-in-front! (in : input-buffer) count)
  (let* ((kept (unread in))
         (front (fxmax count kept least-buffer-size))
         (items (make-items in.items (fx+ front kept))))
    (copy-items! items front in.items in.position in.limit)
    (set! in.items items)
    (set! in.capacity (or in.capacity default-buffer-size))
    (set! in.position front)
    (set! in.limit (fx+ front kept))))

(defmethod {put-back input-buffer}
  (lambda (self input)
    (check-open self)
    (let* ((items (list->items self.items (if (list? input) input [input])))
           (count (items-length items))
           (start (fx- self.position count)))
      (unless (and (fx>= start 0) (equal? items (sub-items self.items start self.position)))
        (unless (and self.capacity (fx>= start 0)) (make-room-in-front! self count))
        (copy-items! self.items (fx- self.position count) items 0 count))
      (set! self.position (fx- self.position count)))))

(defmethod {skip input-buffer}
  (lambda (self count)
    (let more ((left count))
      (when (fx> left 0)
        (unless (fill-input! self) (raise-premature-end-of-input skip count))
        (let (step (fxmin left (unread self)))
          (set! self.position (fx+ self.position step))
          (more (fx- left step)))))))

(defmethod {available input-buffer} unread)

(defmethod {close input-buffer}
  (lambda (self)
    (let (source self.source)
      (set! self.closed? #t)
      (set! self.source #f)
      (set! self.position self.limit)
      (when source (Closer-close source)))))

(defmethod {reset! input-buffer}
  (lambda (self source close?)
    (when close? {close self})
    (unless self.capacity
      (set! self.items (make-items self.items small-buffer-size))
      (set! self.capacity default-buffer-size))
    (set! self.position 0)
    (set! self.limit 0)
    (set! self.source source)
    (set! self.closed? #f)))

(defmethod {read byte-input} read-items)
(defmethod {read-u8 byte-input} take-item!)
(defmethod {peek-u8 byte-input} peek-item)
(defmethod {delimit byte-input} limit-bytes)

(defmethod {read-string char-input} read-items)
(defmethod {read-char char-input} take-item!)
(defmethod {peek-char char-input} peek-item)
(defmethod {delimit char-input} limit-chars)
