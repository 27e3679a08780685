;; Pairs, lists and booleans, beyond what the primitives give under their own names.
(define-library (jird lists)
  (export boolean=? list make-list append list-ref list-set! member assoc map for-each
          caar cadr cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar
          caaddr cadaar cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar
          cddddr %check-tail)
  (import (jird core) (jird syntax) (jird numbers) (jird templates))
  (begin
    (define-open-coded boolean=? %boolean=? (%comparison :boolean %boolean=?))

    ;; The car of the car.
    (define (caar (p : :pair)) (car (car p)))

    ;; The car of the cdr.
    (define (cadr (p : :pair)) (car (cdr p)))
    ;; The cdr of the car.
    (define (cdar (p : :pair)) (cdr (car p)))
    ;; The cdr of the cdr.
    (define (cddr (p : :pair)) (cdr (cdr p)))
    ;; The car of the car of the car.
    (define (caaar (p : :pair)) (car (car (car p))))
    ;; The car of the car of the cdr.
    (define (caadr (p : :pair)) (car (car (cdr p))))
    ;; The car of the cdr of the car.
    (define (cadar (p : :pair)) (car (cdr (car p))))
    ;; The car of the cdr of the cdr.
    (define (caddr (p : :pair)) (car (cdr (cdr p))))
    ;; The cdr of the car of the car.
    (define (cdaar (p : :pair)) (cdr (car (car p))))
    ;; The cdr of the car of the cdr.
    (define (cdadr (p : :pair)) (cdr (car (cdr p))))
    ;; The cdr of the cdr of the car.
    (define (cddar (p : :pair)) (cdr (cdr (car p))))
    ;; The cdr of the cdr of the cdr.
    (define (cdddr (p : :pair)) (cdr (cdr (cdr p))))
    ;; The car of the car of the car of the car.
    (define (caaaar (p : :pair)) (car (car (car (car p)))))
    ;; The car of the car of the car of the cdr.
    (define (caaadr (p : :pair)) (car (car (car (cdr p)))))
    ;; The car of the car of the cdr of the car.
    (define (caadar (p : :pair)) (car (car (cdr (car p)))))
    ;; The car of the car of the cdr of the cdr.
    (define (caaddr (p : :pair)) (car (car (cdr (cdr p)))))
    ;; The car of the cdr of the car of the car.
    (define (cadaar (p : :pair)) (car (cdr (car (car p)))))
    ;; The car of the cdr of the car of the cdr.
    (define (cadadr (p : :pair)) (car (cdr (car (cdr p)))))
    ;; The car of the cdr of the cdr of the car.
    (define (caddar (p : :pair)) (car (cdr (cdr (car p)))))
    ;; The car of the cdr of the cdr of the cdr.
    (define (cadddr (p : :pair)) (car (cdr (cdr (cdr p)))))
    ;; The cdr of the car of the car of the car.
    (define (cdaaar (p : :pair)) (cdr (car (car (car p)))))
    ;; The cdr of the car of the car of the cdr.
    (define (cdaadr (p : :pair)) (cdr (car (car (cdr p)))))
    ;; The cdr of the car of the cdr of the car.
    (define (cdadar (p : :pair)) (cdr (car (cdr (car p)))))
    ;; The cdr of the car of the cdr of the cdr.
    (define (cdaddr (p : :pair)) (cdr (car (cdr (cdr p)))))
    ;; The cdr of the cdr of the car of the car.
    (define (cddaar (p : :pair)) (cdr (cdr (car (car p)))))
    ;; The cdr of the cdr of the car of the cdr.
    (define (cddadr (p : :pair)) (cdr (cdr (car (cdr p)))))
    ;; The cdr of the cdr of the cdr of the car.
    (define (cdddar (p : :pair)) (cdr (cdr (cdr (car p)))))
    ;; The cdr of the cdr of the cdr of the cdr.
    (define (cddddr (p : :pair)) (cdr (cdr (cdr (cdr p)))))

    ;; A new list of its arguments.
    (define-open-coded list %list (lambda items items))

    ;; A list of so many copies of a value, by default 0.
    (define make-list
      (case-lambda
        (((size : :natural)) (%make-list size 0))
        (((size : :natural) fill) (%make-list size fill))))

    (define (%prepend (items : :list) tail) (if (null? items) tail (%append items tail)))

    ;; The elements of all the lists in one, which shares the last.
    (define append
      (case-lambda
        (() '())
        (((a : :list) tail) (%prepend a tail))
        (((a : :list) (b : :list) tail) (%prepend a (%prepend b tail)))
        ((first . more) (%join-lists (cons first more)))))

    ;; The element at an index.
    (define (list-ref (items : :list) (index : :natural)) (car (%pair-at items index)))
    ;; Replaces the element at an index.
    (define (list-set! (items : :list) (index : :natural) v) (set-car! (%pair-at items index) v))

    ;; The first true value of `test` as `tail` runs along a list. A mark, moved at each power of
    ;; two, finds a cycle.
    (define-syntax %search
      (syntax-rules ()
        ((_ (tail items) test)
         (let loop ((tail items) (mark #f) (count 1) (next-mark 1))
           (cond ((null? tail) #f)
                 ((or (not (pair? tail)) (eq? tail mark))
                  (%fail "expected a proper list, but got" (%list items)))
                 (test)
                 ((= count next-mark) (loop (cdr tail) tail (+ count 1) (* 2 count)))
                 (else (loop (cdr tail) mark (+ count 1) next-mark)))))))

    ;; The first tail whose car is the same as the key, by default under equal?, or #f.
    (define member
      (case-lambda
        ((key (items : :list)) (%member key items))
        ((key (items : :list) (same? : :procedure))
         (%search (tail items) (and (same? key (car tail)) tail)))))

    ;; The first pair whose car is the same as the key, by default under equal?, or #f.
    (define assoc
      (case-lambda
        ((key (entries : :list)) (%assoc key entries))
        ((key (entries : :list) (same? : :procedure))
         (%search (tail entries)
                  (let ((entry (car tail)))
                    (and (same? key (car entry)) entry))))))

    ;; Names only the tail, since holding the whole list would keep what has been passed alive.
    (define-syntax %check-tail
      (syntax-rules ()
        ((_ tail)
         (unless (or (null? tail) (pair? tail))
           (%fail "expected a proper list, but it ends in" (%list tail))))))

    ;; The list of what `f` gives for the elements, from the first on, up to the shortest list.
    ;;
    ;; Each pair is made after the calls for the later elements, so a continuation that returns
    ;; again changes no earlier result.
    (define map
      (case-lambda
        (((f : :procedure) (a : :list))
         (let loop ((a a))
           (if (pair? a)
               (let ((item (f (car a))))
                 (cons item (loop (cdr a))))
               (begin (%check-tail a) '()))))
        (((f : :procedure) (a : :list) (b : :list))
         (let loop ((a a) (b b))
           (if (and (pair? a) (pair? b))
               (let ((item (f (car a) (car b))))
                 (cons item (loop (cdr a) (cdr b))))
               (begin (%check-tail a) (%check-tail b) '()))))
        (((f : :procedure) (a : :list) (b : :list) (c : :list))
         (let loop ((a a) (b b) (c c))
           (if (and (pair? a) (pair? b) (pair? c))
               (let ((item (f (car a) (car b) (car c))))
                 (cons item (loop (cdr a) (cdr b) (cdr c))))
               (begin (%check-tail a) (%check-tail b) (%check-tail c) '()))))
        (((f : :procedure) (a : :list) . more)
         (let loop ((lists (cons a more)))
           (let ((column (%cars lists)))
             (if column
                 (let ((item (%apply f column)))
                   (cons item (loop (%cdrs lists))))
                 '()))))))

    ;; Calls `f` on the elements, from the first on, up to the shortest list.
    (define for-each
      (case-lambda
        (((f : :procedure) (a : :list))
         (let loop ((a a))
           (if (pair? a)
               (begin (f (car a)) (loop (cdr a)))
               (%check-tail a))))
        (((f : :procedure) (a : :list) (b : :list))
         (let loop ((a a) (b b))
           (if (and (pair? a) (pair? b))
               (begin (f (car a) (car b)) (loop (cdr a) (cdr b)))
               (begin (%check-tail a) (%check-tail b)))))
        (((f : :procedure) (a : :list) (b : :list) (c : :list))
         (let loop ((a a) (b b) (c c))
           (if (and (pair? a) (pair? b) (pair? c))
               (begin (f (car a) (car b) (car c)) (loop (cdr a) (cdr b) (cdr c)))
               (begin (%check-tail a) (%check-tail b) (%check-tail c)))))
        (((f : :procedure) (a : :list) . more)
         (let loop ((lists (cons a more)))
           (let ((column (%cars lists)))
             (when column
               (%apply f column)
               (loop (%cdrs lists))))))))))
