;; The atomic operations of SRFI 230. Threads share one core, so every memory order is met.
(import (only-in :gerbil/core/scheduler %atomically))
(export memory-order memory-order? atomic-fence
        make-atomic-flag atomic-flag? atomic-flag-test-and-set! atomic-flag-clear!
        make-atomic-box atomic-box? make-atomic-fxbox atomic-fxbox?
        make-atomic-pair atomic-pair? atomic-pair-ref atomic-pair-set! atomic-pair-swap!
        atomic-pair-compare-and-swap!
        vector-atomic-ref vector-atomic-set! vector-atomic-swap! vector-atomic-cas!)

;; (memory-order name)
;; The order `relaxed`, `acquire`, `release`, `acquire-release` or `sequentially-consistent`.
(defrules memory-order (relaxed acquire release acquire-release sequentially-consistent)
  ((_ relaxed) 'relaxed)
  ((_ acquire) 'acquire)
  ((_ release) 'release)
  ((_ acquire-release) 'acquire-release)
  ((_ sequentially-consistent) 'sequentially-consistent))

;; Whether it is one of the symbols that `memory-order` gives.
(def (memory-order? value)
  (and (memq value '(relaxed acquire release acquire-release sequentially-consistent)) #t))

;; A procedure with a memory order for its optional last argument.
(defrule (define-ordered (name parameter ...) body ...)
  (def (name parameter ... (order :~ memory-order? := 'sequentially-consistent)) body ...))

;; Gives the old value of a place, for which it stores a new one.
(defrule (exchange! (old place) new)
  (%atomically (let (old place) (set! place new) old)))

;; Does nothing, since threads share one core.
(define-ordered (atomic-fence) (void))

(defstruct atomic-flag (set?) final: #t constructor: :init!)
(defmethod {:init! atomic-flag} (lambda (self) (set! self.set? #f)))

;; Sets it, and gives what it was.
(define-ordered (atomic-flag-test-and-set! (flag : atomic-flag)) (exchange! (old flag.set?) #t))
;; Clears it.
(define-ordered (atomic-flag-clear! (flag : atomic-flag)) (set! flag.set? #f))

(defstruct atomic-box (value) final: #t)
(defstruct atomic-fxbox ((value : :fixnum)) final: #t)

(defrule (define-box-operations Box type content ref store! swap! compare-and-swap!)
  (begin
    (export ref store! swap! compare-and-swap!)
    ;; Its content.
    (define-ordered (ref (box : Box)) (content box))
    ;; Replaces its content.
    (define-ordered (store! (box : Box) (new : type)) (set! (content box) new))
    ;; Stores the new value, and gives the old.
    (define-ordered (swap! (box : Box) (new : type)) (exchange! (old (content box)) new))
    ;; Stores the new value if the old is the expected one, and gives the old.
    (define-ordered (compare-and-swap! (box : Box) (expected : type) (new : type))
      (exchange! (old (content box)) (if (eq? old expected) new old)))))

(define-box-operations atomic-box :t atomic-box-value
  atomic-box-ref atomic-box-set! atomic-box-swap! atomic-box-compare-and-swap!)
(define-box-operations atomic-fxbox :fixnum atomic-fxbox-value
  atomic-fxbox-ref atomic-fxbox-set! atomic-fxbox-swap! atomic-fxbox-compare-and-swap!)

;; Each has SRFI 230's name and Gerbil's. Sums wrap around.
(defrule (define-fetches (name alias operation) ...)
  (begin
    (export name ... (rename: name alias) ...)
    (define-ordered (name (box : atomic-fxbox) (n : :fixnum))
      (exchange! (old (atomic-fxbox-value box)) (operation old n)))
    ...))

;; Combines the content with `n`, and gives what it was.
(define-fetches
  (atomic-fxbox+/fetch! atomic-fxbox-fetch-add! fxwrap+)
  (atomic-fxbox-/fetch! atomic-fxbox-fetch-sub! fxwrap-)
  (atomic-fxbox-and/fetch! atomic-fxbox-fetch-and! fxand)
  (atomic-fxbox-ior/fetch! atomic-fxbox-fetch-ior! fxior)
  (atomic-fxbox-xor/fetch! atomic-fxbox-fetch-xor! fxxor))

(defstruct atomic-pair (first second) final: #t)

;; Gives both old values.
(def (update-pair! (pair : atomic-pair) changes? first second)
  (%atomically
   (let ((a pair.first) (b pair.second))
     (when (changes? a b) (set! pair.first first) (set! pair.second second))
     (values a b))))

;; Both of its values.
(define-ordered (atomic-pair-ref pair) (update-pair! pair false #f #f))
;; Stores both values, and gives the old ones.
(define-ordered (atomic-pair-swap! pair first second) (update-pair! pair true first second))
;; Stores both values.
(define-ordered (atomic-pair-set! pair first second) (update-pair! pair true first second) (void))

;; Stores both values if the old are the expected ones, and gives the old.
(define-ordered (atomic-pair-compare-and-swap! pair expected-first expected-second first second)
  (update-pair! pair (lambda (a b) (and (eq? a expected-first) (eq? b expected-second)))
                first second))

;; The element at an index.
(define-ordered (vector-atomic-ref items index) (vector-ref items index))
;; Replaces the element at an index.
(define-ordered (vector-atomic-set! items index new) (vector-set! items index new))

;; The first read raises for a bad index, which must not happen while switches are held.
(def (update-item! items index change)
  (vector-ref items index)
  (exchange! (old (vector-ref items index)) (change old)))

;; Replaces the element at an index, and gives the old one.
(define-ordered (vector-atomic-swap! items index new) (update-item! items index (lambda (old) new)))

;; Stores the new value if the old is the expected one, and gives the old.
(define-ordered (vector-atomic-cas! items index expected new)
  (update-item! items index (lambda (old) (if (eq? old expected) new old))))
