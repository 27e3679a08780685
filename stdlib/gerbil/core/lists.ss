;; Building lists, taking them apart, and looking things up in them.
prelude: :gerbil/core/base
(export #t (rename: set-car! car-set!) (rename: set-cdr! cdr-set!) (rename: list? proper-list?)
        (rename: agetq assgetq) (rename: agetv assgetv) (rename: aget assget))

;; The element at the index 0.
(def (first (items : :pair)) (car items))
;; The element at the index 1.
(def (second (items : :pair)) (car (cdr items)))
;; The element at the index 2.
(def (third (items : :pair)) (car (cdr (cdr items))))
;; The element at the index 3.
(def (fourth (items : :pair)) (car (cdr (cdr (cdr items)))))
;; The element at the index 4.
(def (fifth (items : :pair)) (car (%pair-at items 4)))
;; The element at the index 5.
(def (sixth (items : :pair)) (car (%pair-at items 5)))
;; The element at the index 6.
(def (seventh (items : :pair)) (car (%pair-at items 6)))
;; The element at the index 7.
(def (eighth (items : :pair)) (car (%pair-at items 7)))
;; The element at the index 8.
(def (ninth (items : :pair)) (car (%pair-at items 8)))
;; The element at the index 9.
(def (tenth (items : :pair)) (car (%pair-at items 9)))
;; The car of its last pair.
(def (last (items : :pair)) (car (last-pair items)))

;; The car and the cdr, as two results.
(def (car+cdr (p : :pair)) (values (car p) (cdr p)))

;; Whether it is anything but a pair.
(def (not-pair? v) (not (pair? v)))
;; As `null?`, but what is neither a pair nor the empty list is an error.
(def (null-list? (items : :list)) (null? items))
;; Whether its cdrs never end.
(def (circular-list? v) (not (%pair-count v)))

;; Whether its cdrs end in something other than the empty list.
(def (dotted-list? v) (and (%pair-count v) (not (list? v))))

;; Its length, or #f if it is circular.
(def (length+ (items : :list)) (and (%pair-count items) (length items)))

;; `cons`, with the arguments the other way round.
(def (xcons tail head) (cons head tail))

;; A list of the arguments, whose tail is the last one.
(def cons*
  (case-lambda
    ((tail) tail)
    ((a tail) (cons a tail))
    ((a b tail) (cons a (cons b tail)))
    ((a b c tail) (cons a (cons b (cons c tail))))
    ((a . more)
     (let link ((a a) (more more))
       (if (null? more) a (cons a (link (car more) (cdr more))))))))

;; A list of the arguments, whose last cdr is its first pair.
(def (circular-list item . more)
  (let ((items (cons item more)))
    (set-cdr! (last-pair items) items)
    items))

;; The list of `(make i)`, for each `i` below the count.
(def (list-tabulate (count : :natural) (make : :procedure))
  (let loop ((i (- count 1)) (items '()))
    (if (< i 0) items (loop (- i 1) (cons (make i) items)))))

;; So many numbers, from the start on.
(def (iota (count : :natural) (start : :number := 0) (step : :number := 1))
  (if (and (%fixnum? start) (%fixnum? step) (%fixnum? (+ start (* count step))))
      (%fixnum-range count start step)
      (list-tabulate count (lambda (i) (+ start (* i step))))))

(def (%finite-count items)
  (or (%pair-count items) (%fail "expected a list that ends, but got" (list items))))

;; How many elements come before the last `count`.
(def (%count-before items count)
  (list-tail items count)
  (- (%finite-count items) count))

;; What follows the first so many elements.
(def (drop items (count : :natural)) (list-tail items count))

;; The last so many elements.
(def (take-right items (count : :natural)) (list-tail items (%count-before items count)))

;; All but the last so many elements.
(def (drop-right items (count : :natural)) (take items (%count-before items count)))

;; Two results: the first so many elements, and the rest.
(def (split-at items (count : :natural)) (values (take items count) (list-tail items count)))

(def (%cut! items count)
  (cond ((eq? count 0) '())
        (else (set-cdr! (%pair-at items (- count 1)) '()) items)))

;; As `take`, but cuts the list itself.
(def (take! items (count : :natural)) (%cut! items count))
;; As `drop-right`, but cuts the list itself.
(def (drop-right! items (count : :natural)) (%cut! items (%count-before items count)))

;; As `split-at`, but cuts the list itself.
(def (split-at! items (count : :natural))
  (let ((rest (list-tail items count)))
    (values (%cut! items count) rest)))

;; A copy with another value at an index.
(def (list-set (items : :pair) (index : :natural) v)
  (let ((rest (cdr (%pair-at items index))))
    (append (take items index) (cons v rest))))

;; As `reverse`, but relinks the pairs.
(def (reverse! (items : :list)) (append-reverse! items '()))

(def (%attach! (items : :list) tail)
  (if (null? items)
      tail
      (let ((end (last-pair items)))
        (%check-tail (cdr end))
        (set-cdr! end tail)
        items)))

(def (%attach-all! lists)
  (let loop ((pending (reverse lists)) (joined '()) (is-last #t))
    (if (null? pending)
        joined
        (loop (cdr pending) (if is-last (car pending) (%attach! (car pending) joined)) #f))))

;; As `append`, but relinks the pairs.
(def append!
  (case-lambda
    (((items : :list) tail) (%attach! items tail))
    (lists (%attach-all! lists))))

;; As `concatenate`, but relinks the pairs.
(def (concatenate! (lists : :list)) (%attach-all! lists))

(def (%intersperse items separator)
  (let loop ((pending (reverse items)) (result '()))
    (if (null? pending)
        result
        (loop (cdr pending) (cons (car pending) (if (null? result) '() (cons separator result)))))))

;; Appends the lists, with the elements of the separator between them.
(def (concatenate (lists : :list) (separator : :list := '()))
  (if (null? lists) '() (%join-lists (%intersperse lists separator))))

(def (%fall-back default key) (if (procedure? default) (default key) default))

(defrule (%define-alist-getter name search)
  ;; The value of a key in an association list, or else the default, which is called on the key if
  ;; it is a procedure. The suffixes q and v stand for eq? and eqv?.
  (def (name key entries (default #f))
    (let ((entry (and (pair? entries) (search key entries))))
      (if entry (cdr entry) (%fall-back default key)))))

(%define-alist-getter agetq assq)
(%define-alist-getter agetv assv)
(%define-alist-getter aget assoc)

;; `behind` moves at half the speed, and so meets `rest` in a cycle.
(defrule (%define-plist-getter name same?)
  ;; The value of a key in a property list, or else the default, which is called on the key if it is
  ;; a procedure. The suffixes q and v stand for eq? and eqv?.
  (def (name key properties (default #f))
    (let loop ((rest properties) (behind properties))
      (cond ((not (and (pair? rest) (pair? (cdr rest)))) (%fall-back default key))
            ((same? (car rest) key) (car (cdr rest)))
            ((eq? (cdr (cdr rest)) (cdr behind))
             (%fail "expected a list that ends, but got" (list properties)))
            (else (loop (cdr (cdr rest)) (cdr behind)))))))

(%define-plist-getter pgetq eq?)
(%define-plist-getter pgetv eqv?)
(%define-plist-getter pget equal?)
