;; What a computation costs.
prelude: :gerbil/core/base
(import ./numeric-vectors (only-in ./printing write) ./time)
(export time process-times ##gc ##process-statistics)

;; Collects all garbage.
(def (##gc) (%collect-garbage))

(def (%flonums . numbers) (list->f64vector (map inexact numbers)))

;; Seconds of user, system and real time.
(def (process-times)
  (let ((usage (%resource-usage)))
    (%flonums (vector-ref usage 0) (vector-ref usage 1) (real-time))))

;; An f64vector of times and counts. In Gambit's order, with zero for what is not measured. A
;; collection counts as user time.
(def (##process-statistics)
  (%apply (lambda (user system collecting collections bytes minor-faults major-faults)
            (%flonums user system (real-time) collecting 0 collecting collections bytes 0 0
                      minor-faults major-faults 0 0 0 0 0 0 0 0))
          (vector->list (%resource-usage))))

(def (%seconds x)
  (let ((microseconds (exact (round (* x 1000000)))))
    (string-append (number->string (quotient microseconds 1000000)) "."
                   (substring (number->string (+ 1000000 (remainder microseconds 1000000))) 1 7))))

(def (%counted count noun)
  (string-append (if (eq? count 0) "no" (number->string count)) " " noun (if (eq? count 1) "" "s")))

(def (%report seconds user system collecting collections bytes minor-faults major-faults)
  (%string-join
   (list ""
         (string-append (%seconds seconds) " secs real time")
         (string-append (%seconds (+ user system)) " secs cpu time (" (%seconds user) " user, "
                        (%seconds system) " system)")
         (string-append (%counted collections "collection")
                        (if (eq? collections 0)
                            ""
                            (string-append " accounting for " (%seconds collecting) " secs")))
         (string-append (%counted bytes "byte") " allocated")
         (%counted minor-faults "minor fault")
         (%counted major-faults "major fault"))
   "\n    "))

(def (%time form thunk (port : :port))
  (let* ((before (cons (real-time) (vector->list (%resource-usage))))
         (results (thunk))
         (after (cons (real-time) (vector->list (%resource-usage)))))
    (write form port)
    (write-string (%apply %report (map - after before)) port)
    (newline port)
    results))

;; Gives the value of the expression, and prints what that cost.
(defrules time ()
  ((_ expression) (time expression (current-output-port)))
  ((_ expression port) (%time '(time expression) (lambda () expression) port)))
