;; Records and mutation over a large live graph: shortest paths with a binary heap.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define-record-type town
  (make-town roads distance previous)
  town?
  (roads roads set-roads!) (distance distance set-distance!) (previous previous set-previous!))

(define-record-type road (make-road to miles) road? (to destination) (miles miles))

(define-record-type heap
  (make-heap items count)
  heap?
  (items heap-items set-heap-items!) (count heap-count set-heap-count!))

;; Items are pairs of a priority and a value.
(define (heap-push! heap item)
  (let ((count (heap-count heap)))
    (when (= count (vector-length (heap-items heap)))
      (let ((larger (make-vector (* 2 count) #f)))
        (vector-copy! larger 0 (heap-items heap))
        (set-heap-items! heap larger)))
    (set-heap-count! heap (+ count 1))
    (let rise ((items (heap-items heap)) (i count))
      (let ((parent (quotient (- i 1) 2)))
        (cond ((and (> i 0) (< (car item) (car (vector-ref items parent))))
               (vector-set! items i (vector-ref items parent))
               (rise items parent))
              (else (vector-set! items i item)))))))

(define (heap-pop! heap)
  (let* ((items (heap-items heap))
         (count (- (heap-count heap) 1))
         (top (vector-ref items 0))
         (item (vector-ref items count)))
    (define (priority i) (car (vector-ref items i)))
    (set-heap-count! heap count)
    (let sink ((i 0))
      (let* ((first (+ (* 2 i) 1))
             (second (+ first 1))
             (child (if (and (< second count) (< (priority second) (priority first))) second first)))
        (cond ((and (< child count) (< (priority child) (car item)))
               (vector-set! items i (vector-ref items child))
               (sink child))
              (else (vector-set! items i item) top))))))

(define side 400)
(define towns (make-vector (* side side)))

(define (connect! i j)
  (let ((a (vector-ref towns i)) (b (vector-ref towns j)) (cost (+ 1 (random-below 100))))
    (set-roads! a (cons (make-road b cost) (roads a)))
    (set-roads! b (cons (make-road a cost) (roads b)))))

(do ((i 0 (+ i 1))) ((= i (vector-length towns)))
  (vector-set! towns i (make-town '() #f #f))
  (when (> (remainder i side) 0) (connect! i (- i 1)))
  (when (>= i side) (connect! i (- i side))))

(define (search-from! start)
  (define frontier (make-heap (make-vector 4 #f) 0))
  (define (offer! town total from)
    (unless (and (distance town) (<= (distance town) total))
      (set-distance! town total)
      (set-previous! town from)
      (heap-push! frontier (cons total town))))
  (vector-for-each (lambda (town) (set-distance! town #f)) towns)
  (offer! start 0 #f)
  (do () ((= 0 (heap-count frontier)))
    (let* ((item (heap-pop! frontier)) (town (cdr item)))
      (when (= (car item) (distance town))
        (for-each (lambda (road) (offer! (destination road) (+ (car item) (miles road)) town))
                  (roads town))))))

(define (stops town) (if town (+ 1 (stops (previous town))) 0))

(do ((trip 0 (+ trip 1))) ((= trip 9))
  (let* ((start (vector-ref towns (random-below (vector-length towns))))
         (goal (vector-ref towns (random-below (vector-length towns)))))
    (search-from! start)
    (report "miles and stops:" (distance goal) (stops goal))))
