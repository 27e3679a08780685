;;; The records and variants of :std/types. The compiler calls these procedures.
(import (only-in :jird/gerbil %violation %any-record? %find-slot %type-of))
(export row-labels)

;; `labels` is a sorted list of keywords, and `fields` a vector in the same order.
(defstruct record (labels fields) final: #t transparent: #t)
(defstruct variant (label value) final: #t transparent: #t)

;; The labels of a record, sorted.
(def (row-labels r) (list-copy (record-labels r)))

(def (position-of label labels)
  (let search ((labels labels) (i 0))
    (cond ((null? labels) #f)
          ((eq? (car labels) label) i)
          (else (search (cdr labels) (fx+ i 1))))))

(def (has-label? r label)
  (if (record? r)
    (position-of label (record-labels r))
    (and (%any-record? r) (not (variant? r)) (%find-slot (%type-of r) label))))

(def (refuse expectation label value)
  (%violation (string-append expectation (keyword->string label) ":") value))

(def (select r label)
  (let (position (has-label? r label))
    (cond ((not position) (refuse "row-select needs a record or an instance with " label r))
          ((record? r) (vector-ref (record-fields r) position))
          (else (slot-ref r label)))))

(def (select-at r position) (vector-ref (record-fields r) position))

(def (extend r label value)
  (unless (and (record? r) (not (has-label? r label)))
    (refuse "row-extend needs a record without " label r))
  (let* ((labels (record-labels r))
         (old (record-fields r))
         (name (keyword->string label))
         (at (length (filter (lambda (other) (string<? (keyword->string other) name)) labels)))
         (fields (make-vector (fx+ (vector-length old) 1) value)))
    (vector-copy! fields 0 old 0 at)
    (vector-copy! fields (fx+ at 1) old at)
    (make-record (append (take labels at) (cons label (list-tail labels at))) fields)))

(def (restrict r label)
  (let (at (and (record? r) (has-label? r label)))
    (unless at (refuse "row-restrict needs a record with " label r))
    (let (old (record-fields r))
      (make-record (remq label (record-labels r))
                   (vector-append (vector-copy old 0 at) (vector-copy old (fx+ at 1)))))))

;; The first-order checks of rows. A module has one list for each set of labels that it writes.
(def (has-exactly? r labels)
  (and (record? r) (or (eq? (record-labels r) labels) (equal? (record-labels r) labels))))

(def (has-at-least? r labels)
  (and (%any-record? r) (not (variant? r))
       (andmap (lambda (label) (has-label? r label)) labels)))

(def (has-tag? v label) (and (variant? v) (eq? (variant-label v) label)))
