;; Queues that are open at both ends.
(import :std/struct/empty)
(export deque make-deque deque? deque-length deque-empty? push-front! pop-front! peek-front
        push-back! pop-back! peek-back deque->list)

;; A queue that is open at both ends.
;;
;; The elements lie in `ring` from `start` on, and wrap around. Its size is a power of two.
(defstruct deque (ring start length) final: #t constructor: :init!)

(defmethod {:init! deque} (lambda (self) (struct-instance-init! self (make-vector 4 #f) 0 0)))

;; Whether it has no elements.
(def (deque-empty? (d : deque)) => :boolean (fx= d.length 0))

(def (place (d : deque) index) (fxand (fx+ d.start index) (fx- (vector-length d.ring) 1)))
(def (element (d : deque) index) (vector-ref d.ring (place d index)))

(def (resize! (d : deque) size)
  (let (ring (make-vector size #f))
    (do ((i 0 (fx+ i 1))) ((fx= i d.length))
      (vector-set! ring i (element d i)))
    (set! d.ring ring)
    (set! d.start 0)))

(def (lengthen! (d : deque))
  (when (fx= d.length (vector-length d.ring)) (resize! d (fx* d.length 2)))
  (set! d.length (fx+ d.length 1)))

;; Adds an element before the first.
(def (push-front! (d : deque) item) => :void
  (lengthen! d)
  (set! d.start (place d -1))
  (vector-set! d.ring d.start item))

;; Adds an element after the last.
(def (push-back! (d : deque) item) => :void
  (lengthen! d)
  (vector-set! d.ring (place d (fx- d.length 1)) item))

(def (take-out! (d : deque) index start)
  (let (item (element d index))
    (vector-set! d.ring (place d index) #f)
    (set! d.start start)
    (set! d.length (fx- d.length 1))
    (let (size (vector-length d.ring))
      (when (and (fx> size 64) (fx< (fx* d.length 8) size)) (resize! d (fxquotient size 2))))
    item))

;; Takes the first element. If there is none, it gives the default, or raises.
(def (pop-front! (d : deque) (default absent-obj))
  (if (deque-empty? d) (default-if-empty pop-front! d default) (take-out! d 0 (place d 1))))

;; Takes the last element. If there is none, it gives the default, or raises.
(def (pop-back! (d : deque) (default absent-obj))
  (if (deque-empty? d)
    (default-if-empty pop-back! d default)
    (take-out! d (fx- d.length 1) d.start)))

;; The first element. If there is none, it gives the default, or raises.
(def (peek-front (d : deque) (default absent-obj))
  (if (deque-empty? d) (default-if-empty peek-front d default) (element d 0)))

;; The last element. If there is none, it gives the default, or raises.
(def (peek-back (d : deque) (default absent-obj))
  (if (deque-empty? d) (default-if-empty peek-back d default) (element d (fx- d.length 1))))

;; A new list of its elements, from the front on.
(def (deque->list (d : deque)) => :list (list-tabulate d.length (cut element d <>)))
