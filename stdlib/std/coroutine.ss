;; Procedures that take turns with their caller, as continuations or as threads.
(import :std/error)
(export (rename: new-coroutine coroutine) coroutine? continue yield cothread cothread?
        cothread-stop!)

;; `resume` takes the values for the pending `yield`, and gives a thunk that returns or raises what
;; comes next. `thread` is #f for a continuation.
(defstruct routine (resume thread) final: #t name: coroutine print: ())

;; Whether `coroutine` has made it.
(def (coroutine? object) => :boolean (and (routine? object) (not (routine-thread object))))
;; Whether `cothread` has made it.
(def (cothread? object) => :boolean (and (routine? object) (routine-thread object) #t))

;; It hands a thunk to the caller, and gives the list of values that the routine is resumed with.
(def current-yielder (make-parameter #f))

;; Hands the items to whoever resumed this coroutine, and gives what it is resumed with.
(def (yield . items)
  (let (yielder (current-yielder))
    (unless yielder (raise-context-error yield "not inside a coroutine"))
    (apply values (yielder (lambda () (apply values items))))))

;; Resumes a coroutine with the items, and gives what it yields next. Once the procedure has ended,
;; each call gives its results, or raises its exception, again.
(def (continue (co : routine) . items) ((co.resume items)))

(def (run-body yielder body arguments)
  (with-catch (lambda (raised) (lambda () (raise raised)))
              (lambda ()
                (let (results (parameterize ((current-yielder yielder))
                                (values->list (apply body arguments))))
                  (lambda () (apply values results))))))

;; A coroutine that applies the body when `continue` first resumes it.
(def (new-coroutine (body : :procedure) . arguments)
  (def caller #f)
  (def (hand-over outcome) (let/cc resume (set! next resume) (caller outcome)))
  (def (next items)
    (let (outcome (run-body hand-over body arguments))
      (set! next (lambda (items) outcome))
      (caller outcome)))
  (routine (lambda (items) (let/cc return (set! caller return) (next items))) #f))

;; As `coroutine`, on a thread of its own.
;;
;; The thread and its caller take turns through two ports. Its end closes the second.
(def (cothread (body : :procedure) . arguments)
  (def requests (open-vector))
  (def answers (open-vector))
  (def last #f)
  (def (serve)
    (set! last (let/cc stop
                 (def (await-turn)
                   (let (request (read requests))
                     (if (procedure? request) (stop request) request)))
                 (await-turn)
                 (run-body (lambda (outcome) (write outcome answers) (await-turn)) body arguments)))
    (close-output-port answers))
  (routine (lambda (request)
             (unless last (write request requests))
             (let (outcome (read answers))
               (if (eof-object? outcome) last outcome)))
           (spawn-thread serve 'cothread)))

;; Unwinds the thread, unless it has ended. From then on, `continue` gives `result`.
(def (cothread-stop! (co :~ cothread?) (result #!void)) => :void
  ((routine-resume co) (lambda () result))
  #!void)
