;; Uses the signatures of another module, and runs all of it on good, false and wrong values.
(import :std/error ./seating)
(export main proved-call unproved-call guarded-result unguarded-result)

(def (proved-call (seat :? Seat)) (and seat (row-of seat)))
(def (unproved-call (seat :? Seat)) (row-of seat))
(def (guarded-result seats) (let (seat (find-seat seats)) (and seat (Seat-row seat))))
(def (unguarded-result seats) (Seat-row (find-seat seats)))

(def (outcome procedure argument)
  (with-catch (lambda (e)
                (cond ((contract-violation-error? e) 'violation)
                      ((interface-cast-error? e) 'cast-error)
                      (else 'raises)))
              (lambda ()
                (let (result (procedure argument))
                  (if (or (fixnum? result) (boolean? result)) result 'object)))))

(def (main)
  (def seat (Seat 7 (Seat 8 #f)))
  (def (try-all procedures arguments)
    (map (lambda (procedure) (map (cut outcome procedure <>) arguments)) procedures))
  (write (try-all [class-truth class-and class-guard class-test class-assertion class-read
                   class-known]
                  [seat #f "wrong"]))
  (write (try-all [view-truth view-and view-guard view-test view-assertion view-call view-known]
                  [seat #f "wrong"]))
  (write (try-all [proved-call unproved-call next-row] [seat seat-at-the-end #f]))
  (write (try-all [guarded-result unguarded-result find-placed] [[seat] [] ["wrong"]])))

(def seat-at-the-end (Seat 9 #f))
