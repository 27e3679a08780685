(import :std/misc/wg :std/test)
(export wg-test)

(def wg-test
  (test-suite "work groups"
    (test-case "all the work is done, with or without threads"
      (for-each (lambda (group)
                  (let (done (make-vector 20 #f))
                    (for-each (lambda (i) (wg-add! group (cut vector-set! done i i))) (iota 20))
                    (wg-wait! group)
                    (check (vector->list done) => (iota 20))))
                [(make-wg 3) #f]))

    (test-case "a failure is raised by the wait"
      (let (group (make-wg 2))
        (wg-add! group (cut raise 'failed))
        (check-exception (wg-wait! group) (cut eq? <> 'failed))))))
