;;; The records and variants of :std/types. The compiler calls these procedures.
;; For the library's own use.
(import (only-in :jird/gerbil %violation %any-record? %find-slot %instance-ref %type-of))
(export row-labels)

;; `labels` is a sorted list of keywords, and the fields follow in the same order. Each count of
;; fields has a struct of its own, so that a record is one object. frontend/typed/row_forms.cpp
;; knows their names.
(defstruct record (labels) transparent: #t)
(defstruct (wide-record record) (fields) name: record final: #t transparent: #t)

(defrule (define-records make (Type field ...) ...)
  (begin (defstruct (Type record) (field ...) name: record final: #t transparent: #t) ...
         (def* make
           ((labels field ...) (Type labels field ...)) ...
           ((labels . fields) (wide-record labels (list->vector fields))))))

(define-records record-of
  (record0)
  (record1 field1)
  (record2 field1 field2)
  (record3 field1 field2 field3)
  (record4 field1 field2 field3 field4)
  (record5 field1 field2 field3 field4 field5)
  (record6 field1 field2 field3 field4 field5 field6)
  (record7 field1 field2 field3 field4 field5 field6 field7)
  (record8 field1 field2 field3 field4 field5 field6 field7 field8))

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

;; A macro, so that the error names the operation.
(defrule (refuse expectation label value)
  (%violation (string-append expectation (keyword->string label) ":") value))

(def (select r label)
  (let (position (has-label? r label))
    (cond ((not position) (refuse "row-select needs a record or an instance with " label r))
          ((record? r) (field-at r position))
          (else (slot-ref r label)))))

(def (wide-field r position) (vector-ref (wide-record-fields r) position))

(def (field-at r position)
  (if (wide-record? r) (wide-field r position) (%instance-ref r (fx+ position 1))))

(def (fields-of r) (list-tabulate (length (record-labels r)) (cut field-at r <>)))

(def (extend r label value)
  (unless (and (record? r) (not (has-label? r label)))
    (refuse "row-extend needs a record without " label r))
  (let* ((labels (record-labels r))
         (name (keyword->string label))
         (at (length (filter (lambda (other) (string<? (keyword->string other) name)) labels))))
    (def (insert item items) (append (take items at) (cons item (list-tail items at))))
    (apply record-of (insert label labels) (insert value (fields-of r)))))

(def (restrict r label)
  (let (at (and (record? r) (has-label? r label)))
    (def (without items) (append (take items at) (list-tail items (fx+ at 1))))
    (unless at (refuse "row-restrict needs a record with " label r))
    (apply record-of (without (record-labels r)) (without (fields-of r)))))

;; The first-order checks of rows. A module has one list for each set of labels that it writes.
(def (has-exactly? r labels) (or (eq? (record-labels r) labels) (equal? (record-labels r) labels)))

(def (has-at-least? r labels)
  (and (%any-record? r) (not (variant? r))
       (andmap (lambda (label) (has-label? r label)) labels)))

(def (has-tag? v label) (and (variant? v) (eq? (variant-label v) label)))
