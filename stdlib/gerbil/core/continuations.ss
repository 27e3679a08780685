;; Continuations as objects.
prelude: :gerbil/core/base
(export continuation? continuation-capture continuation-graft continuation-return
        display-continuation-backtrace continuation::t (rename: continuation :continuation)
        %frames-of)

;; A continuation as an object, which `continuation-capture` makes.
;;
;; `enter` takes a thunk, and calls it in place of the capture.
(defstruct continuation (enter frames) final: #t)

;; Calls the receiver with the current continuation as an object, and the arguments.
;;
;; Root 4 holds the frames that a capture has moved to the heap.
(def (continuation-capture (receiver : :procedure) . arguments)
  ((call/cc (lambda (enter)
              (let ((k (make-continuation enter (%root 4))))
                (lambda () (%apply receiver (cons k arguments))))))))

;; Calls `f` in place of the call that captured `k`.
(def (continuation-graft k (f : :procedure) . arguments)
  ((continuation-enter k) (lambda () (%apply f arguments))))

;; Returns the results from the call that captured `k`.
(def (continuation-return k . results)
  ((continuation-enter k) (lambda () (%list->values results))))

;; The `continuation` slot of an exception holds a failure, which has its own calls.
(def (%frames-of k) (and (not (%failure? k)) (continuation-frames k)))

;; Shows the calls that are waiting, innermost first: the first `head` and the last `tail` of them.
(def (display-continuation-backtrace k (port : :port := (current-output-port)) (environment? #f)
                                     (all? #f) (head : :natural := 10) (tail : :natural := 4)
                                     (depth : :natural := 0))
  (write-string (%describe-calls k (%frames-of k) head tail depth) port))
