;; The shapes that several library procedures share. They are macros, so that each procedure gets
;; its own inline accessors and reports errors under its own name.
(define-library (jird templates)
  (export %comparison %ranged %across %visit %tabulate)
  (import (jird core) (jird syntax) (jird numbers))
  (begin
    ;; A test that holds of each two neighbouring arguments. It checks all of their types.
    (define-syntax %comparison
      (syntax-rules ()
        ((_ type test)
         (case-lambda
           (((a : type) (b : type)) (test a b))
           (((a : type) (b : type) . more)
            (let loop ((a a) (b b) (more more) (so-far #t))
              (let ((holds (and (test a b) so-far)))
                (if (null? more) holds (loop b (car more) (cdr more) holds)))))))))

    ;; A procedure whose parameters end in an optional start and end.
    (define-syntax %ranged
      (syntax-rules ()
        ((_ (parameter ...) size (operator operand ...))
         (case-lambda
           ((parameter ...) (operator operand ... 0 size))
           ((parameter ... (start : :natural)) (operator operand ... start size))
           ((parameter ... (start : :natural) (end : :natural))
            (operator operand ... start end))))))

    (define (%smaller a b) (if (< a b) a b))

    ;; A procedure that calls its first argument on the elements at each index of the others, up to
    ;; the shortest. `iterate` is %visit or %tabulate.
    (define-syntax %across
      (syntax-rules ()
        ((_ (type size ref) (iterate option ...))
         (case-lambda
           (((f : :procedure) (a : type))
            (iterate option ... (i (size a)) (f (ref a i))))
           (((f : :procedure) (a : type) (b : type))
            (iterate option ... (i (%smaller (size a) (size b))) (f (ref a i) (ref b i))))
           (((f : :procedure) (a : type) . more)
            (iterate option ...
                     (i (do ((rest more (cdr rest))
                             (shortest (size a) (%smaller shortest (size (car rest)))))
                            ((null? rest) shortest)))
                     (%apply f (let column ((rest (cons a more)))
                                 (if (null? rest)
                                     '()
                                     (cons (ref (car rest) i) (column (cdr rest))))))))))))

    (define-syntax %visit
      (syntax-rules ()
        ((_ (i count) body)
         (let ((n count))
           (let loop ((i 0))
             (when (< i n)
               body
               (loop (+ i 1))))))))

    ;; Collects `element` at each index. The first one fills the draft, so that no blank is among the
    ;; types of its contents. A continuation may return to an index twice, and then goes on with a
    ;; copy of the draft, which the caller never sees. `filled` holds a draft's next index.
    (define-syntax %tabulate
      (syntax-rules ()
        ((_ (make blank) store! copy (i count) element)
         (let ((n count) (guarded (%may-reenter?)))
           (let loop ((i 0) (draft (make 0 blank)) (filled (%list 0)))
             (if (< i n)
                 (let* ((item element)
                        (again (and guarded (not (eq? (car filled) i))))
                        (draft (cond ((= i 0) (make n item)) (again (copy draft 0 n)) (else draft)))
                        (filled (if again (%list 0) filled)))
                   (store! draft i item)
                   (when guarded (set-car! filled (+ i 1)))
                   (loop (+ i 1) draft filled))
                 (if guarded (copy draft 0 n) draft)))))))))
