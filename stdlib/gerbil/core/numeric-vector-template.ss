;; The procedures that each type of numeric vector has. A type is an index in `kElementTypes`.
prelude: :gerbil/core/base
(import :jird/templates (only-in ./lists %intersperse))
(export define-numeric-vector byte-access small-access wide-access float-access)

(defrule (checked type vector index access)
  (if (%numvector-has? type vector index) access (%fail-element type vector index)))

(defrule (length-of type vector)
  (if (%numvector? type vector) (%numvector-length type vector) (%fail-element type vector 0)))

;; Each of these reads an element or, given a number, replaces it.
(defrules byte-access ()
  ((_ type vector index) (bytevector-u8-ref vector index))
  ((_ type vector index number) (bytevector-u8-set! vector index number)))

(defrule (define-access name ref store!)
  (defrules name ()
    ((_ type vector index) (checked type vector index (ref type vector index)))
    ((_ type vector index number) (checked type vector index (store! type vector index number)))))

(define-access small-access %small-element %set-element!)
(define-access wide-access %element %set-element!)
(define-access float-access %float-element %set-float-element!)

(defrule (define-numeric-vector type zero access
           (construct is? make size ref store! ref-store! with swap! ->list list->
            copy copy! fill! append concatenate part fill-part! move-part!))
  (begin
    ;; A numeric vector of these numbers.
    (define (construct . numbers) (%list->numvector type numbers))
    ;; Whether it is a numeric vector of this type.
    (define (is? object) (%numvector? type object))
    ;; A numeric vector of so many elements, which are zero by default.
    (define make
      (case-lambda
        (((count : :natural)) (%make-numvector type count zero))
        (((count : :natural) number) (%make-numvector type count number))))
    ;; How many elements it has.
    (define (size v) (length-of type v))
    ;; The element at an index.
    (define (ref v index) (access type v index))
    ;; Replaces the element at an index.
    (define (store! v index number) (access type v index number))
    ;; Replaces the element at an index, for `set!`.
    (define ref-store! store!)
    ;; A copy with another number at an index.
    (define (with v index number)
      (let ((new (copy v)))
        (store! new index number)
        new))
    ;; Exchanges the elements at two indexes.
    (define (swap! v i j)
      (let ((first (ref v i)))
        (store! v i (ref v j))
        (store! v j first)))
    ;; The elements of the whole, or of a range.
    (define ->list (%ranged (v) (size v) (%numvector->list type v)))
    ;; A numeric vector of the numbers in a list.
    (define (list-> (numbers : :list)) (%list->numvector type numbers))
    ;; A copy of the whole, or of a range.
    (define copy (%ranged (v) (size v) (%numvector-copy type v)))
    ;; Copies the whole or a range of `from` into `to`, from the index `at` on.
    (define copy!
      (%ranged (to (at : :natural) from) (size from) (%numvector-copy! type to at from)))
    ;; Stores a number in the whole, or in a range.
    (define fill! (%ranged (v number) (size v) (%numvector-fill! type v number)))
    ;; A new numeric vector with the elements of all.
    (define (append . vectors) (%join-numvectors type vectors))
    ;; Appends the vectors in a list, with the elements of the separator between them.
    (define concatenate
      (case-lambda
        ((vectors) (%join-numvectors type vectors))
        (((vectors : :list) separator) (%join-numvectors type (%intersperse vectors separator)))))
    ;; A copy of a range.
    (define (part v start end) (%numvector-copy type v start end))
    ;; Fills a range.
    (define (fill-part! v start end number) (%numvector-fill! type v number start end))
    ;; Copies a range of `from` into `to`, from the index `at` on.
    (define (move-part! from start end to at) (%numvector-copy! type to at from start end))))
