;; Priority queues, as binary heaps.
(import :std/sort/order :std/struct/empty)
(export pqueue make-pqueue pqueue? pqueue-empty? pqueue-size pqueue-peek pqueue-pop! pqueue-push!
        pqueue-contents)

;; A priority queue. The element whose priority comes `before?` all others is the first.
;;
;; Node n of the heap has its priority at the index 2n, and its element after that.
(defstruct pqueue (heap size priority-of before?) final: #t constructor: :init!)

(defmethod {:init! pqueue}
  (lambda (self (priority-of : :procedure) (before? : :procedure := <) (capacity : :fixnum := 15))
    (struct-instance-init! self (make-vector (* 2 (max capacity 1)) #f) 0 priority-of before?)))

(defrule (priority heap node) (vector-ref heap (fx* node 2)))
(defrule (element heap node) (vector-ref heap (fx+ (fx* node 2) 1)))

(def (store! heap node rank item)
  (vector-set! heap (fx* node 2) rank)
  (vector-set! heap (fx+ (fx* node 2) 1) item))

(defrule (move! heap to from) (store! heap to (priority heap from) (element heap from)))

;; Whether it has no elements.
(def (pqueue-empty? (q : pqueue)) => :boolean (fx= q.size 0))

;; The first element. If there is none, it gives the default, or raises.
(def (pqueue-peek (q : pqueue) (default absent-obj))
  (if (pqueue-empty? q) (default-if-empty pqueue-peek q default) (element q.heap 0)))

(def (parent node) (fxarithmetic-shift-right (fx- node 1) 1))

;; Adds an element.
;;
;; Both operations compare before they move anything, so that a comparison may raise.
(def (pqueue-push! (q : pqueue) item) => :void
  (let ((rank (q.priority-of item)) (before? q.before?) (end q.size))
    (when (fx= (fx* end 2) (vector-length q.heap))
      (set! q.heap (vector-append q.heap (make-vector (fx* end 2) #f))))
    (let* ((heap q.heap)
           (target (let rise ((node end))
                     (if (and (fx> node 0) (precedes? before? rank (priority heap (parent node))))
                       (rise (parent node))
                       node))))
      (let lower ((node end))
        (unless (fx= node target)
          (move! heap node (parent node))
          (lower (parent node))))
      (store! heap target rank item)
      (set! q.size (fx+ end 1)))))

;; Where the node `end` belongs once the root is gone.
(def (resting-place heap before? end)
  (let (rank (priority heap end))
    (let sink ((node 0))
      (let* ((left (fx+ (fx* node 2) 1))
             (right (fx+ left 1))
             (child (if (and (fx< right end)
                             (precedes? before? (priority heap right) (priority heap left)))
                      right
                      left)))
        (if (and (fx< child end) (precedes? before? (priority heap child) rank))
          (sink child)
          node)))))

;; Takes the first element. If there is none, it gives the default, or raises.
(def (pqueue-pop! (q : pqueue) (default absent-obj))
  (if (pqueue-empty? q)
    (default-if-empty pqueue-pop! q default)
    (let ((heap q.heap) (end (fx- q.size 1)))
      (let lift ((node (resting-place heap q.before? end))
                 (rank (priority heap end))
                 (item (element heap end)))
        (let ((old-rank (priority heap node)) (old-item (element heap node)))
          (store! heap node rank item)
          (cond ((fx> node 0) (lift (parent node) old-rank old-item))
                (else (store! heap end #f #f)
                      (set! q.size end)
                      old-item)))))))

;; The elements, in no particular order.
(def (pqueue-contents (q : pqueue)) => :list
  (list-tabulate q.size (lambda (node) (element q.heap node))))
