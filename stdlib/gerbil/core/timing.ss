;; What a computation costs.
prelude: :gerbil/core/base
(import ./time)
(export time ##gc)

(def (##gc) (%collect-garbage))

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

(defrules time ()
  ((_ expression) (time expression (current-output-port)))
  ((_ expression port) (%time '(time expression) (lambda () expression) port)))
