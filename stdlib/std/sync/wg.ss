;; A group of threads that work through thunks. With #f for a group, each is called at once.
(import ./channel ./threads)
(export WG? make-wg wg-add! wg-wait!)

(defstruct WG (work (workers : :list)) final: #t)

;; A group of so many threads, or #f for none.
(def (make-wg (count :~ nonnegative-fixnum?))
  (def work (make-channel))
  (def (serve)
    (let (thunk (channel-get work))
      (unless (eof-object? thunk)
        (thunk)
        (serve))))
  (and (> count 0) (WG work (list-tabulate count (lambda (i) (spawn-thread serve 'worker))))))

;; Has one of its threads call the thunk.
(def (wg-add! (group :? WG) (thunk : :procedure))
  (if group (channel-put group.work thunk) (thunk))
  #!void)

;; Takes no more work, waits for the rest, and raises what a thunk has raised.
(def (wg-wait! (group :? WG))
  (when group
    (channel-close group.work)
    (for-each (lambda (worker) (ignore-errors (thread-join! worker))) group.workers)
    (for-each thread-join!/error group.workers)))
