;; Wills. A thread of its own, which outranks all others, executes those that are due.
prelude: :gerbil/core/base
(import ./scheduler ./spawning ./tables ./thread-records ./threads)
(export (rename: new-will make-will) will? will-testator will-execute!)

;; An action for when an object, its testator, has no other use.
;;
;; `number` is that of the testator, until the will is executed.
(defstruct will (number action) final: #t print: ())

;; The wills that have not been executed, by number, once there is an executor.
(def pending #f)

(def (execute-forever)
  (%hold-switches!)
  (let ((number (%take-due-will)))
    (if number
        (let ((execute (withdraw! (hash-ref pending number))))
          (%release-switches!)
          (spawn-urgent execute 'will))
        (%wait-in (%will-waiters) +inf.0 #f)))
  (execute-forever))

;; An action that fails or waits holds up no other.
(def (spawn-urgent thunk name)
  (let ((t (%make-actor thunk name executors '())))
    (thread-base-priority-set! t +inf.0)
    (thread-start! t)))

(def executors (%make-thread-group 'wills #!void #f #f '()))

;; A will, whose action is called on the testator once nothing else uses that.
(def (new-will testator (action : :procedure))
  (when (%atomically (and (not pending) (begin (set! pending (make-hash-table-eqv)) #t)))
    (spawn-urgent execute-forever 'wills))
  (%atomically (let ((number (%add-testator! testator)))
                 (hash-put! pending number (make-will number action))
                 (hash-ref pending number))))

;; Its object, or #f once it has been executed.
(def (will-testator (w : will)) (%atomically (and w.number (%testator w.number #f))))

;; Gives a thunk that calls the action, unless that was done before.
(def (withdraw! (w : will))
  (let ((action w.action) (testator (and w.number (%testator w.number #t))))
    (hash-remove! pending w.number)
    (set! w.number #f)
    (set! w.action #f)
    (lambda () (when action (action testator)))))

;; Calls its action now.
(def (will-execute! (w : will)) ((%atomically (withdraw! w))) #!void)
