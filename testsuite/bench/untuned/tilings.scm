;; Counts the ways to tile a board with pentominoes, by exact cover on dancing links.
(import (scheme base) (scheme write))

(define-record-type node (make-node left right up down column size) node?
  (left left set-left!) (right right set-right!) (up up set-up!) (down down set-down!)
  (column column set-column!) (size size set-size!))

(define (new-node)
  (let ((n (make-node #f #f #f #f #f 0)))
    (set-left! n n) (set-right! n n) (set-up! n n) (set-down! n n) (set-column! n n)
    n))

(define (link-before! n next)
  (set-left! n (left next)) (set-right! n next)
  (set-right! (left next) n) (set-left! next n))

(define (add-row! columns indexes)
  (let loop ((indexes indexes) (first #f))
    (unless (null? indexes)
      (let ((n (new-node)) (head (vector-ref columns (car indexes))))
        (set-column! n head)
        (set-up! n (up head)) (set-down! n head)
        (set-down! (up head) n) (set-up! head n)
        (set-size! head (+ (size head) 1))
        (when first (link-before! n first))
        (loop (cdr indexes) (or first n))))))

(define (each-other start step visit)
  (do ((n (step start) (step n))) ((eq? n start)) (visit n)))

(define (cover! head)
  (set-left! (right head) (left head))
  (set-right! (left head) (right head))
  (each-other head down
    (lambda (row)
      (each-other row right
        (lambda (n)
          (set-up! (down n) (up n))
          (set-down! (up n) (down n))
          (set-size! (column n) (- (size (column n)) 1)))))))

(define (uncover! head)
  (each-other head up
    (lambda (row)
      (each-other row left
        (lambda (n)
          (set-size! (column n) (+ (size (column n)) 1))
          (set-up! (down n) n)
          (set-down! (up n) n)))))
  (set-left! (right head) head)
  (set-right! (left head) head))

(define (count-covers root)
  (if (eq? (right root) root)
      1
      (let ((best (right root)) (count 0))
        (each-other root right (lambda (head) (when (< (size head) (size best)) (set! best head))))
        (cover! best)
        (each-other best down
          (lambda (row)
            (each-other row right (lambda (n) (cover! (column n))))
            (set! count (+ count (count-covers root)))
            (each-other row left (lambda (n) (uncover! (column n))))))
        (uncover! best)
        count)))

(define pictures
  '(("#####") ("####" "#") ("####" " #") ("###" "##") ("###" "# #") ("###" "#" "#")
    ("###" " #" " #") ("##" " ###") ("##" " ##" " #") ("##" " #" " ##") ("#" "##" " ##")
    (" #" "###" " #")))

(define (cells-of picture)
  (let rows ((picture picture) (y 0) (cells '()))
    (if (null? picture)
        cells
        (let ((line (car picture)))
          (do ((x 0 (+ x 1))
               (cells cells (if (char=? (string-ref line x) #\#) (cons (cons x y) cells) cells)))
              ((= x (string-length line)) (rows (cdr picture) (+ y 1) cells)))))))

(define (at-origin cells)
  (let ((x (apply min (map car cells))) (y (apply min (map cdr cells))))
    (map (lambda (cell) (cons (- (car cell) x) (- (cdr cell) y))) cells)))

(define (same-cells? a b) (not (memq #f (map (lambda (cell) (member cell b)) a))))

(define (orientations cells)
  (let loop ((turn 0) (cells cells) (found '()))
    (if (= turn 8)
        found
        (let ((next (at-origin (map (lambda (cell)
                                      (cons (if (= turn 4) (cdr cell) (- (cdr cell))) (car cell)))
                                    cells))))
          (loop (+ turn 1) next (if (member next found same-cells?) found (cons next found)))))))

(define (count-tilings width height)
  (let* ((root (new-node))
         (columns (vector-map (lambda (_) (new-node)) (make-vector (+ 12 (* width height)) #f))))
    (vector-for-each (lambda (head) (link-before! head root)) columns)
    (do ((pictures pictures (cdr pictures)) (piece 0 (+ piece 1))) ((null? pictures))
      (for-each
       (lambda (cells)
         (do ((y 0 (+ y 1))) ((>= (+ y (apply max (map cdr cells))) height))
           (do ((x 0 (+ x 1))) ((>= (+ x (apply max (map car cells))) width))
             (add-row! columns
                       (cons piece
                             (map (lambda (cell) (+ 12 x (car cell) (* width (+ y (cdr cell)))))
                                  cells))))))
       (orientations (cells-of (car pictures)))))
    (count-covers root)))

(do ((round 0 (+ round 1))) ((= round 4))
  (write (count-tilings 20 3))
  (newline))
