(import :gerbil/runtime/util :std/sync/atomic :std/test)
(export atomic-test)

(def atomic-test
  (test-suite "atomic operations"
    (test-case "flags"
      (def flag (make-atomic-flag))
      (check (atomic-flag-test-and-set! flag) => #f)
      (check (atomic-flag-test-and-set! flag (memory-order relaxed)) => #t)
      (atomic-flag-clear! flag)
      (check (atomic-flag-test-and-set! flag) => #f)
      (check-exception (apply atomic-flag-clear! [flag 'sometime]) contract-violation-error?))
    (test-case "boxes"
      (def box (make-atomic-box 'red))
      (check (atomic-box-compare-and-swap! box 'blue 'green) => 'red)
      (check (atomic-box-compare-and-swap! box 'red 'amber) => 'red)
      (check (atomic-box-swap! box 'green) => 'amber)
      (check (atomic-box-ref box) => 'green))
    (test-case "no update is lost to preemption"
      (def count (make-atomic-fxbox 0))
      (def end (+ (current-second) .03))
      (def (work)
        (do ((done 0 (1+ done))) ((> (current-second) end) done)
          (atomic-fxbox+/fetch! count 1)))
      (def total (apply + (map thread-join! [(spawn work) (spawn work)])))
      (check (atomic-fxbox-fetch-and! count 0) => total)
      (check (atomic-fxbox-ref count) => 0)
      (check-exception (apply atomic-fxbox-set! [count 1.5]) contract-violation-error?))
    (test-case "pairs"
      (def pair (make-atomic-pair 'a 'b))
      (check (atomic-pair-compare-and-swap! pair 'a 'x 1 2) => (values 'a 'b))
      (check (atomic-pair-compare-and-swap! pair 'a 'b 1 2) => (values 'a 'b))
      (check (atomic-pair-ref pair) => (values 1 2)))
    (test-case "vectors"
      (def items (vector 1 2))
      (check (vector-atomic-cas! items 0 1 10) => 1)
      (check (vector-atomic-swap! items 1 20) => 2)
      (check (__atomic-fx-fetch-add! items 1 (##current-vm-processor-count) 0) => 20)
      (check items => #(10 21))
      (check-exception (vector-atomic-swap! items 2 0) range-exception?))))
