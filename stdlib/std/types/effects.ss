;;; The effect handlers of :std/types. The compiler calls these procedures.
(import (only-in :jird/gerbil %root %set-root!))

;; `clauses` has a procedure for each operation, which takes the frame and the arguments.
(defstruct handler (effect clauses return captures?) final: #t)

;; A `handle` in progress. Resuming it gives it another `outer` frame and another `exit`, which is
;; the continuation that runs a thunk in place of the `handle` or of the call that resumed it.
(defstruct frame (effect clauses outer exit) final: #t)

;; The innermost frame is kept among the bindings of parameters, so continuations restore it.
(def (innermost)
  (let search ((bindings (%root 2)))
    (cond ((null? bindings) #f)
          ((eq? (caar bindings) innermost) (cdar bindings))
          (else (search (cdr bindings))))))

(def (call-under frame thunk)
  (let (bindings (%root 2))
    (%set-root! 2 (cons (cons innermost frame) bindings))
    (let (result (thunk))
      (%set-root! 2 bindings)
      result)))

(def (frame-for effect operation)
  (let search ((frame (innermost)))
    (cond ((not frame) (error "no handler for this operation" operation))
          ((eq? (frame-effect frame) effect) frame)
          (else (search (frame-outer frame))))))

(def (clause-of frame position) (vector-ref (frame-clauses frame) position))

(def (handle h body)
  (let ((frame (make-frame (handler-effect h) (handler-clauses h) (innermost) #f))
        (return (handler-return h)))
    (if (handler-captures? h)
      ((call/cc (lambda (exit)
                  (frame-exit-set! frame exit)
                  (let (result (call-under frame body))
                    ((frame-exit frame) (lambda () (return result)))))))
      (return (call-under frame body)))))

;; For a clause that only resumes in tail position.
(def (call-outside frame thunk) (call-under (frame-outer frame) thunk))

;; A procedure that gives a frame the links that it has now.
(def (keep-links frame)
  (let ((outer (frame-outer frame)) (exit (frame-exit frame)))
    (lambda () (frame-outer-set! frame outer) (frame-exit-set! frame exit))))

;; Leaves the frame, and calls the clause with the procedure that resumes it.
(def (capture frame clause)
  (let (inner-links (let collect ((inner (innermost)))
                      (if (eq? inner frame)
                        []
                        (cons (keep-links inner) (collect (frame-outer inner))))))
    (call/cc
     (lambda (operation)
       (def (resume value)
         (let* ((restore! (keep-links frame))
                (next (call/cc (lambda (exit)
                                 (frame-outer-set! frame (innermost))
                                 (frame-exit-set! frame exit)
                                 (for-each (lambda (relink!) (relink!)) inner-links)
                                 (operation value)))))
           (restore!)
           (next)))
       ((frame-exit frame) (lambda () (clause resume)))))))
