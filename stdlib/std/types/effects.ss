;;; The effect handlers of :std/types. The compiler calls these procedures.
;; For the library's own use.
(import (only-in :jird/gerbil %root %set-root!) (only-in :scheme/base raise-continuable))

;; The indices are those of `jird_root_index`.
(defrule (winders) (%root 0))
(defrule (catchers) (%root 1))
(defrule (bindings) (%root 2))
(defrule (enter! some-catchers some-bindings)
  (begin (%set-root! 1 some-catchers) (%set-root! 2 some-bindings)))

;; `clauses` has a procedure for each operation, which takes the frame and the arguments.
(defstruct handler (effect clauses return captures?) final: #t)

;; A `handle` in progress. It is bound to its effect as a value is to a parameter, so continuations
;; restore it. `bindings` and `catchers` are the cells that it adds to those lists, and resuming it
;; joins them to the lists around the call of `k`. `exit` is the continuation that runs a thunk in
;; place of the `handle`, or of the call that resumed it.
(defstruct frame (clauses winders bindings catchers exit) final: #t)

(def (frame-for effect)
  (let search ((rest (bindings)))
    (and (pair? rest) (if (eq? (caar rest) effect) (cdar rest) (search (cdr rest))))))

;; The frame, if its clauses can be called as they are.
(def (ready-frame effect)
  (let (frame (frame-for effect))
    (and frame (eq? (winders) (frame-winders frame)) frame)))

(def (clause-of frame position) (vector-ref (frame-clauses frame) position))

;; Even a clause that captures nothing runs outside each `dynamic-wind` of the body.
(def (call-unwound effect operation position . args)
  (def (wind-to! target) (call-in (catchers) (bindings) (lambda () ((%root 3) #f values target))))
  (let ((frame (or (frame-for effect) (error "no handler for this operation" operation)))
        (inside (winders)))
    (wind-to! (frame-winders frame))
    (let (result (apply (clause-of frame position) frame args))
      (wind-to! inside)
      result)))

(def (call-in some-catchers some-bindings thunk)
  (let ((old-catchers (catchers)) (old-bindings (bindings)))
    (enter! some-catchers some-bindings)
    (let (result (thunk))
      (enter! old-catchers old-bindings)
      result)))

(def (pass-on exception) (raise-continuable exception))

(def (handle (h : handler) body)
  (let* ((frame (make-frame (handler-clauses h) (winders) #f (cons pass-on (catchers)) #f))
         (inside (cons (cons (handler-effect h) frame) (bindings)))
         (return (handler-return h)))
    (frame-bindings-set! frame inside)
    (if (handler-captures? h)
      ((call/cc (lambda (exit)
                  (frame-exit-set! frame exit)
                  (let (result (call-in (frame-catchers frame) inside body))
                    ((frame-exit frame) (lambda () (return result)))))))
      (return (call-in (catchers) inside body)))))

;; For a clause that only resumes in tail position.
(def (call-outside frame thunk)
  (call-in (cdr (frame-catchers frame)) (cdr (frame-bindings frame)) thunk))

(def (link! frame some-catchers some-bindings exit)
  (set-cdr! (frame-catchers frame) some-catchers)
  (set-cdr! (frame-bindings frame) some-bindings)
  (frame-exit-set! frame exit))

;; A procedure that gives a frame the links that it has now.
(def (keep-links frame)
  (let ((old-catchers (cdr (frame-catchers frame)))
        (old-bindings (cdr (frame-bindings frame)))
        (exit (frame-exit frame)))
    (lambda () (link! frame old-catchers old-bindings exit))))

(def (frames-inside frame)
  (let collect ((rest (bindings)))
    (cond ((or (null? rest) (eq? (cdar rest) frame)) [])
          ((frame? (cdar rest)) (cons (cdar rest) (collect (cdr rest))))
          (else (collect (cdr rest))))))

;; A `k` that is called from inside its own frames must not join a list to itself.
(def (apart-from frames cell-of cells)
  (if (ormap (lambda (frame) (has-cell? cells (cell-of frame))) frames) (list-copy cells) cells))

(def (has-cell? cells cell) (and (pair? cells) (or (eq? cells cell) (has-cell? (cdr cells) cell))))

;; Leaves the frame, and calls the clause with the procedure that resumes it.
(def (capture frame clause)
  (let* ((inner (frames-inside frame))
         (inner-links (map keep-links inner))
         (frames (cons frame inner)))
    (call/cc
     (lambda (operation)
       (def (resume value)
         (let* ((old-links (map keep-links frames))
                (next (call/cc (lambda (exit)
                                 (link! frame
                                        (apart-from frames frame-catchers (catchers))
                                        (apart-from frames frame-bindings (bindings))
                                        exit)
                                 (for-each (lambda (relink!) (relink!)) inner-links)
                                 (operation value)))))
           (for-each (lambda (relink!) (relink!)) old-links)
           (next)))
       ((frame-exit frame) (lambda () (clause resume)))))))
