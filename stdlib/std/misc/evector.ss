;; :std/vector/extensible, with the names and the keyword arguments of Gerbil 0.18. A name with an &
;; takes its options in order, and is checked like the others.
(import :std/vector/extensible (only-in :std/sugar/checks defcheck-argument-type))
(export (except-out #t define-names define-kind) memoize-recursive-sequence)

(defrule (define-names (name original) ...)
  (begin (with-id ((raw name "&" name)) (defalias name original) (defalias raw original)) ...))

(defrule (define-kind kind Class usual-fill)
  (with-id ((make kind "make-" kind) (new-make Class "make-" Class)
            (test kind kind "?") (new-test Class Class "?")
            (size kind kind "-fill-pointer") (new-size Class Class "-fill-pointer")
            (ref kind kind "-ref") (new-ref Class Class "-ref")
            (set kind kind "-set!") (ref-set kind kind "-ref-set!") (new-set Class Class "-set!")
            (extend kind "extend-" kind "!") (raw-extend kind "&extend-" kind "!")
            (new-extend Class Class "-extend!")
            (resize kind kind "-fill-pointer-set!") (raw-resize kind "&" kind "-fill-pointer-set!")
            (new-resize Class Class "-fill-pointer-set!")
            (other-resize kind kind "-set-fill-pointer!")
            (push kind kind "-push!") (raw-push kind "&" kind "-push!")
            (new-push Class Class "-push!"))
    (defalias make new-make)
    (defalias test new-test)
    (defalias raw-extend new-extend)
    (defalias raw-resize new-resize)
    (defalias raw-push new-push)
    (defalias other-resize resize)
    (define-names (size new-size) (ref new-ref) (set new-set) (ref-set new-set))
    (defcheck-argument-type kind)
    ;; Makes its storage hold so many elements.
    (def (extend e capacity initial-value: (fill usual-fill)) (new-extend e capacity fill))
    ;; Sets its fill pointer. `extend:` says whether, or by how much, the storage may grow.
    (def (resize e n initial-value: (fill usual-fill) extend: (growth #t))
      (new-resize e n fill growth))
    ;; Adds an element at the fill pointer. `extend:` says whether the storage may grow.
    (def (push e item initial-value: (fill usual-fill) extend: (growth #t))
      (new-push e item fill growth))))

(define-kind evector ExtensibleVector #f)
(define-kind ebytes ExtensibleU8Vector 0)
(define-kind ebits ExtensibleBitVector 0)

(define-names
  (vector->evector vector->ExtensibleVector) (evector->vector ExtensibleVector->vector)
  (list->evector list->ExtensibleVector) (evector->list ExtensibleVector->list)
  (bytes->ebytes u8vector->ExtensibleU8Vector) (ebytes->bytes ExtensibleU8Vector->u8vector)
  (string->ebytes string->ExtensibleU8Vector)
  (bits->ebits bits->ExtensibleBitVector) (ebits-set? ExtensibleBitVector-set?))

;; Returns the bits as an integer, and their number.
(def (ebits->bits e) (values (ExtensibleBitVector->bits e) (ebits-fill-pointer e)))
(defalias &ebits->bits ebits->bits)
