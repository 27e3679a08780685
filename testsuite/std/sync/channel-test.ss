(import :std/error :std/iter :std/sync/channel :std/test (only-in :std/sugar with-destroy)
        (prefix-in :std/misc/channel old-))
(export channel-test)

(def (blocked t)
  (until (thread-state-waiting? (thread-state t)) (thread-yield!))
  t)

(def channel-test
  (test-suite "channels"
    (test-case "items keep their order, however the ring grows"
      (let (ch (make-channel))
        (check ch ? old-channel?)
        (for (i (in-range 3)) (channel-put ch 'gone) (channel-get ch))
        (for (i (in-range 100)) (channel-put ch i))
        (channel-close ch)
        (check (for/collect (item ch) item) => (iota 100))
        (check (channel-get ch) => #!eof)))

    (test-case "a full or an empty channel makes a thread wait, or give up"
      (let (ch (make-channel 1))
        (check (channel-try-get ch 'empty) => 'empty)
        (check (channel-get ch 0.001 'late) => 'late)
        (check (channel-try-put ch #f) => #t)
        (check (channel-try-put ch 2) => #f)
        (check (channel-put ch 2 0.001) => #f)
        (let (putter (blocked (spawn channel-put ch 3)))
          (channel-sync ch 'a 'b)
          (check (for/collect (i (in-range 4)) (channel-get ch)) => '(#f a b 3))
          (check (thread-join! putter) => #t))))

    (test-case "each item of many producers reaches one consumer"
      (for (limit '(1 3 #f))
        (let* ((ch (make-channel limit))
               (consumers (for/collect (i (in-range 3)) (spawn (lambda () (for/collect (x ch) x)))))
               (producers (for/collect (p (in-range 4))
                            (spawn (lambda ()
                                     (for (i (in-iota 50 (* p 50))) (channel-put ch i)))))))
          (for-each thread-join! producers)
          (channel-close ch)
          (check (list-sort < (concatenate (map thread-join! consumers))) => (iota 200)))))

    (test-case "closing wakes everyone"
      (let* ((empty (make-channel)) (full (make-channel 1)))
        (channel-put full 1)
        (let ((getter (blocked (spawn channel-get empty)))
              (putter (blocked (spawn with-catch io-closed-error? (cut channel-put full 2)))))
          (channel-close empty)
          (with-destroy full (check (channel-closed? full) => #f))
          (check (thread-join! getter) => #!eof)
          (check (thread-join! putter) => #t))
        (check-exception (channel-sync full 3) io-closed-error?)
        (check (channel-get full) => 1)))

    (test-case "a getter that is woken and then terminated leaves the item to the next"
      (let* ((ch (make-channel))
             (first (blocked (spawn channel-get ch)))
             (second (blocked (spawn channel-get ch))))
        (thread-suspend! first)
        (channel-put ch 'item)
        (thread-terminate! first)
        (check (thread-join! second) => 'item)))

    (test-case "bad arguments"
      (check-exception (make-channel 0) contract-violation-error?)
      (check-exception (channel-get (make-channel) 'soon) exception?))))
