(import :std/test :std/instance)
(export instance-test)

(interface Counter (next!) (twice!))
(defstruct tally (count))

(instance (view Counter) (self tally)
  ((next!) (set! self.count (+ self.count 1)) self.count)
  ((twice!) (view.next!) (view.next!)))

(def instance-test
  (test-suite "groups of methods"
    (test-case "binds the view and the receiver"
      (check (Counter-twice! (tally 1)) => 3))
    (test-case "rebinds only when asked"
      (check-exception (instance Counter tally ((next!) 0)) true)
      (instance #t tally ((next! (step 5)) step) rebind: #t)
      (check {next! (tally 1)} => 5))))
