;; SRFI 132: sorting, with the ordering first. Every sort is stable.
(import :std/sort/merging (only-in :std/misc/list every-consecutive? group-consecutive))
(export (except-out #t median-of) list-sort list-sort!
        (rename: list-sort list-stable-sort) (rename: list-sort! list-stable-sort!)
        (rename: vector-sort vector-stable-sort) (rename: vector-sort! vector-stable-sort!)
        (rename: merge-lists list-merge) (rename: merge-lists list-merge!)
        (rename: list-delete-neighbor-dups list-delete-neighbor-dups!))

;; Whether no element is less than the one before.
(def (list-sorted? (less? : :procedure) (items : :list))
  (every-consecutive? (lambda (a b) (not (less? b a))) items))

;; Whether no element of a range is less than the one before.
(def (vector-sorted? (less? : :procedure) (v : :vector) (start 0) (end (vector-length v)))
  (list-sorted? less? (vector->list v start end)))

;; Sorts a range of the vector itself.
(def (vector-sort! (less? : :procedure) (v : :vector) (start 0) (end (vector-length v)))
  (sort-range! less? v start end))

;; A sorted copy of a range.
(def (vector-sort (less? : :procedure) (v : :vector) (start 0) (end (vector-length v))) => :vector
  (sorted-vector less? (vector-copy v start end)))

;; Merges a sorted range of each of two vectors into `to`, from the index `at` on.
(def (vector-merge! (less? : :procedure) to a b (at 0)
                    (a-start 0) (a-end (vector-length a)) (b-start 0) (b-end (vector-length b)))
  (merge-ranges! less? to at a a-start a-end b b-start b-end))

;; A new vector that merges a sorted range of each of two.
(def (vector-merge (less? : :procedure) (a : :vector) b (a-start 0) (a-end (vector-length a))
                   (b-start 0) (b-end (vector-length b)))
  (let (merged (make-vector (+ (- a-end a-start) (- b-end b-start))))
    (vector-merge! less? merged a b 0 a-start a-end b-start b-end)
    merged))

;; Keeps the first of each run of elements that are the same.
(def (list-delete-neighbor-dups (same? : :procedure) (items : :list))
  (map car (group-consecutive items same?)))

;; As `list-delete-neighbor-dups`, for a range of a vector.
(def (vector-delete-neighbor-dups (same? : :procedure) (v : :vector) (start 0)
                                  (end (vector-length v)))
  (list->vector (list-delete-neighbor-dups same? (vector->list v start end))))

;; Packs what is left at the start of the range, and returns the index of its end.
(def (vector-delete-neighbor-dups! (same? : :procedure) (v : :vector) (start 0)
                                   (end (vector-length v)))
  (let (kept (vector-delete-neighbor-dups same? v start end))
    (vector-copy! v start kept)
    (+ start (vector-length kept))))

(def (median-of a b) (/ (+ a b) 2))

;; As `vector-find-median`, and leaves the vector sorted.
(def (vector-find-median! (less? : :procedure) (v : :vector) if-empty
                          (mean : :procedure := median-of))
  (vector-sort! less? v)
  (let* ((size (vector-length v)) (middle (quotient size 2)))
    (cond ((= size 0) if-empty)
          ((odd? size) (vector-ref v middle))
          (else (mean (vector-ref v (- middle 1)) (vector-ref v middle))))))

;; The middle element, or the `mean` of the two in the middle.
(def (vector-find-median (less? : :procedure) (v : :vector) if-empty (mean median-of))
  (vector-find-median! less? (vector-copy v) if-empty mean))

;; Moves the least so many elements to the front, here by sorting the whole range.
(def (vector-separate! (less? : :procedure) (v : :vector) count (start 0) (end (vector-length v)))
  (vector-sort! less? v start end))

;; The element that has this rank, counted from 0. It sorts the whole range.
(def (vector-select! (less? : :procedure) (v : :vector) (rank : :fixnum) (start 0)
                     (end (vector-length v)))
  (vector-sort! less? v start end)
  (vector-ref v (+ start (:~ rank (in-range? 0 (- end start))))))
