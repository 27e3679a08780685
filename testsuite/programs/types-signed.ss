;; Signed code runs: dictionaries, rows, handlers, and the checks where unsigned values enter.
(import :std/types)
(export main)

(def above-its-type (Some 1))
(define-data (Option a) (None) (Some a))

(define-typeclass (Show a) (show (-> a string)))
(define-instance (Show integer) (def (show n) (number->string n)))
(define-instance (Show string) (def (show s) s))
(define-instance (forall (a b) (=> (Show b) (Show a) (Show (pair a b))))
  (def (show p) (string-append (show (car p)) "," (show (cdr p)))))

(sig padded (forall (a) (=> (Show a) (-> a (opt string) (key end: string) string))))
(def (padded x (start "<") end: (end ">")) (string-append start (show x) end))

(define-typeclass (Monad m)
  (pure (forall (a) (-> a (m a))))
  (bind (forall (a b) (-> (m a) (-> a (m b)) (m b)))))
(define-instance (Monad list-of)
  (def (pure x) (list x))
  (def (bind l f) (apply append (map f l))))

(sig lift (forall (m a) (=> (Monad m) (-> (-> a a a) (m a) (m a) (m a)))))
(def (lift f x y) (bind x (lambda (p) (bind y (lambda (q) (pure (f p q)))))))

(define-effect Choice (flip (-> boolean)))
(define-effect Ask (ask (-> integer)))

;; Each resumption has to put the inner handler back.
(sig nested (-> (list-of integer)))
(def (nested)
  (handle (handler Choice ((flip) k (let (yes (k #t)) (append yes (k #f)))) (return x (list x)))
    (handle (handler Ask ((ask) k (+ 1 (k 10))))
      (let (n (ask)) (+ n (if (flip) (ask) 0))))))

(def (hide x) (vector-ref (vector x) 0))
(def (attempt thunk) (displayln (with-catch (lambda (e) "refused") thunk)))

(sig main (-> void))
(def (main)
  (displayln (equal? above-its-type (Some 1)))
  (displayln (show (cons 1 "a")) " " (padded 1) " " (padded "s" "[" end: "]"))
  (displayln (the (list-of integer) (lift * '(1 2) '(3 4))))
  (displayln (nested))
  (write (row-labels (row-restrict (row-extend (record c: 1 a: 2) b: 3) a:)))
  (newline)
  (attempt (lambda () (the (Option char) (hide 1))))
  (attempt (lambda () (cases (the (Option char) (hide (Some 1))) ((Some c) c) ((None) #f))))
  (attempt (lambda () (the (record a: any) (hide (record a: 1 b: 2)))))
  (attempt (lambda () (the (variant a: any) (hide (variant b: 2)))))
  (attempt (lambda () (row-extend (hide (record a: 1)) a: 2)))
  (attempt (lambda () (ask))))
