;; Lists of syntax. A procedure that walks one treats a dotted tail as a last item.
prelude: :gerbil/core/base
(import ./syntax-objects)
(export syntax->list stx-car stx-cdr stx-for-each stx-map stx-foldl stx-foldr stx-reverse stx-last
        stx-last-pair stx-list-tail stx-list-ref stx-andmap stx-ormap stx-plist? stx-getq)

;; Chooses by the shape of `stx`.
(defrule (stx-list-case stx ((first rest) on-pair) on-null on-tail)
  (let (content (stx-e stx))
    (cond ((pair? content) (let ((first (car content)) (rest (cdr content))) on-pair))
          ((null? content) on-null)
          (else on-tail))))

;; As `car`, for a pair that may be syntax.
(def (stx-car stx) (car (%unwrap-syntax stx)))
;; As `cdr`, for a pair that may be syntax.
(def (stx-cdr stx) (cdr (%unwrap-syntax stx)))

;; As `foldl`, for a syntax list.
(def (stx-foldl (combine : :procedure) start stx)
  (let loop ((result start) (stx stx))
    (stx-list-case stx ((first rest) (loop (combine first result) rest))
      result
      (combine stx result))))

;; As `foldr`, for a syntax list.
(def (stx-foldr (combine : :procedure) start stx)
  (let loop ((stx stx))
    (stx-list-case stx ((first rest) (combine first (loop rest)))
      start
      (combine stx start))))

(def (map-one f stx)
  (stx-list-case stx ((first rest) (let (item (f first)) (cons item (map-one f rest))))
    '()
    (f stx)))

(def (map-two f left right)
  (cond ((and (stx-pair? left) (stx-pair? right))
         (let (item (f (stx-car left) (stx-car right)))
           (cons item (map-two f (stx-cdr left) (stx-cdr right)))))
        ((stx-null? left) '())
        ((or (stx-pair? left) (stx-null? right))
         (raise-syntax-error #f "the second list is shorter than the first" right))
        (else (f left right))))

;; As `map`, for one syntax list or two.
(def* stx-map
  (((f : :procedure) stx) (map-one f stx))
  (((f : :procedure) left right) (map-two f left right)))

;; As `for-each`, for one syntax list or two.
(def* stx-for-each
  (((f : :procedure) stx) (map-one f stx) #!void)
  (((f : :procedure) left right) (map-two f left right) #!void))

;; As `andmap`, for a syntax list.
(def (stx-andmap (test : :procedure) stx)
  (stx-list-case stx ((first rest) (and (test first) (stx-andmap test rest)))
    #t
    (test stx)))

;; As `ormap`, for a syntax list.
(def (stx-ormap (test : :procedure) stx)
  (stx-list-case stx ((first rest) (or (test first) (stx-ormap test rest)))
    #f
    (test stx)))

;; The items of a syntax list, as a plain list.
(def (syntax->list stx) (map-one (lambda (item) item) stx))
;; The items of a syntax list, as a plain list in reverse order.
(def (stx-reverse stx) (stx-foldl cons '() stx))

;; The last item of a syntax list, or its dotted tail.
(def (stx-last stx)
  (stx-list-case stx ((first rest) (if (stx-null? rest) first (stx-last rest)))
    stx
    stx))

;; As `last-pair`, for a syntax list.
(def (stx-last-pair stx)
  (let (rest (stx-cdr stx))
    (if (stx-pair? rest) (stx-last-pair rest) stx)))

;; As `list-tail`, for a syntax list.
(def (stx-list-tail stx (count : :fixnum))
  (if (> count 0) (stx-list-tail (stx-cdr stx) (- count 1)) stx))

;; As `list-ref`, for a syntax list.
(def (stx-list-ref stx (index : :fixnum))
  (stx-car (stx-list-tail stx index)))

;; Whether keys and values alternate in it.
(def (stx-plist? stx (key? stx-keyword?))
  (stx-list-case stx ((key rest) (and (key? key) (stx-pair? rest) (stx-plist? (stx-cdr rest) key?)))
    #t
    #f))

;; The value of a key in such a list, or #f.
(def (stx-getq wanted stx (same? stx-eq?))
  (stx-list-case stx
    ((key rest) (if (same? key wanted) (stx-car rest) (stx-getq wanted (stx-cdr rest) same?)))
    #f
    #f))
