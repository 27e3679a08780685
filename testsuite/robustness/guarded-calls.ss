;;; Wild calls of the procedures that reach outside the process.
;;;
;;; A row is a call that works, and each attempt changes one or two of its operands:
;;;
;;;   ,good            becomes any sample. It is no host, address, port, process, program or
;;;                    descriptor.
;;;   (or good ...)    becomes another of these, one of the file's own objects, or an inert value
;;;   good             is short for (or good)
;;;   keyword: or #f   stays
;;;
;;; (refused call) is a row that raises even as it stands.
(import (only-in :std/io/interface try-Closer Closer-close) :std/os/device ./attempts ./samples)
(export rows-of row-entries call-guardedly afterwards owned)

;; None of these can be taken for a name, an address or a number of the system's.
(def inert
  (samples inert ordinary #\a 1.5 +nan.0 (void) (eof-object) (values 1 2) (box 1) (make-point 1 2)
           (make-hash-table) (fueled args #f)))

;; `others` is #t for any sample, #f for none, or else a list.
(defstruct operand (good others))
(defstruct row (name procedure operands works?))

(defrules operand-of (unquote or)
  ((_ (unquote good)) (make-operand (car (samples own ordinary good)) #t))
  ((_ (or good other ...))
   (make-operand (car (samples own ordinary good)) (samples own ordinary other ...)))
  ((_ fixed)
   (or (stx-keyword? #'fixed) (stx-false? #'fixed))
   (make-operand (car (samples own ordinary fixed)) #f))
  ((_ good) (operand-of (or good))))

(defrules row-of (refused)
  ((_ (refused (name operand ...))) (make-row 'name name [(operand-of operand) ...] #f))
  ((_ (name operand ...)) (make-row 'name name [(operand-of operand) ...] #t)))

;; The rows, after a list of the objects that any guarded operand may become.
(defrule (rows-of (object ...) call ...) [(samples own ordinary object ...) (row-of call) ...])

(def (row-entries rows) (map (lambda (r) (cons (row-name r) (row-procedure r))) (cdr rows)))

(def cleanups [])

;; Has the thunk called after the call whose operands are being made.
(def (afterwards thunk) (set! cleanups (cons thunk cleanups)))

;; The value, which is closed after that call.
(def (owned value)
  (afterwards (lambda ()
                (cond ((port? value) (close-port value))
                      ((OSDevice? value) (device-close value))
                      ((try-Closer value) => Closer-close)
                      ((method-ref value 'destroy) {destroy value}))))
  value)

(def (call (r : row) samples turns waits)
  (let* ((group (make-thread-group 'call #f))
         (outcome (attempt (symbol->string r.name) samples r.procedure
                           (map (lambda (s) ((sample-make s))) samples)
                           (and (not (any is-endless? samples)) turns) waits: waits group: group)))
    (thread-group-terminate! group)
    (alet (value (value-of outcome)) (for-each owned (values->list (car value))))
    (for-each (lambda (thunk) (ignore-errors (thunk))) (begin0 cleanups (set! cleanups [])))
    outcome))

(def (family-of value)
  (cond ((number? value) 'number) ((string? value) 'string) ((u8vector? value) 'bytes)
        ((list? value) 'list) ((procedure? value) 'procedure) ((symbol? value) 'symbol)
        (else 'any)))

(def (other-sample (o : operand) objects)
  (cond ((eq? o.others #t) (wild-sample (family-of ((sample-make o.good))) #f))
        ((and (pair? o.others) (one-in? 2)) (pick (list->vector o.others)))
        (else (pick (list->vector (if (and (pair? objects) (one-in? 2)) objects inert))))))

(def (try-row (r : row) objects calls turns)
  (def good (map operand-good r.operands))
  ;; A wild operand is changed three times as often as a guarded one.
  (def positions
    (list->vector (concatenate (map (lambda ((o : operand) position)
                                      (make-list (case o.others ((#t) 3) ((#f) 0) (else 1))
                                                 position))
                                    r.operands (iota (length good))))))
  (def (change samples)
    (let* ((position (pick positions))
           (changed (replace samples position
                             (lambda (_) (other-sample (list-ref r.operands position) objects)))))
      (if (one-in? 3) (change changed) changed)))
  (let (outcome (call r good turns 6000))
    (unless (if r.works? (value-of outcome) (raised-by outcome))
      (error "the row does not do what it says:" r.name outcome)))
  (do ((left (quotient (* calls (min (vector-length positions) 9)) 6) (- left 1))) ((= left 0))
    (call r (change good) turns 3)))

(def scratch (current-directory))

;; The words are those of `obey`. Each row starts in an empty folder.
(def (call-guardedly rows words)
  (def (try-named name calls turns)
    (for-each (lambda ((r : row))
                (when (equal? (symbol->string r.name) name)
                  (current-directory (create-temporary-directory (path-expand "row" scratch)))
                  (try-row r (car rows) calls turns)))
              (cdr rows)))
  (obey (row-entries rows) words try-named))
