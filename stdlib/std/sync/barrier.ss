;; Holds threads back until it has been posted so many times.
(import ./waiting)
(export barrier (rename: new-barrier make-barrier) barrier? barrier-wait! barrier-post!
        barrier-error! with-barrier-error)

;; Holds threads back until it has been posted so many times.
;;
;; `failure` is #f, or a list of what the waiters are to raise.
(defstruct barrier (mx cv (count : :fixnum) (limit : :fixnum) failure)
  final: #t print: (count limit))

;; A barrier that opens after so many posts.
(def (new-barrier (limit :~ nonnegative-fixnum?)) => barrier
  (barrier (make-mutex 'barrier) (make-condition-variable 'barrier) 0 limit #f))

(def (is-open? (b : barrier)) (or b.failure (fx>= b.count b.limit)))

;; Waits until it opens.
(def (barrier-wait! (b : barrier))
  (mutex-lock! b.mx)
  (await-condition b.mx b.cv (is-open? b))
  (mutex-unlock! b.mx)
  (when b.failure (raise (car b.failure))))

(defrule (changing b change)
  (with-lock (barrier-mx b)
    (lambda ()
      change
      (when (is-open? b) (condition-variable-broadcast! (barrier-cv b))))))

;; Counts towards its opening.
(def (barrier-post! (b : barrier)) (changing b (set! b.count (fx+ b.count 1))))

;; Makes those who wait raise the exception.
(def (barrier-error! (b : barrier) exception) (changing b (set! b.failure [exception])))

;; What the body raises goes to those who wait too.
(defrule (with-barrier-error b body ...) (with-failure-reported (cut barrier-error! b <>) body ...))
