;; One way to read and write the parts of any container.
(import :std/generic/dispatch)
(export ref ref-set! :ref :set! (rename: ref ~) (rename: ref-set! ~-set!))

;; Each row has the classes of a container and of its keys, a reader and a writer.
(def accessors
  [[list::t fixnum::t list-ref list-set!]
   [table::t t::t (cut hash-ref <> <>) hash-put!]
   [string::t fixnum::t string-ref string-set!]
   [vector::t fixnum::t vector-ref vector-set!]
   [u8vector::t fixnum::t u8vector-ref u8vector-set!]
   [s8vector::t fixnum::t s8vector-ref s8vector-set!]
   [u16vector::t fixnum::t u16vector-ref u16vector-set!]
   [s16vector::t fixnum::t s16vector-ref s16vector-set!]
   [u32vector::t fixnum::t u32vector-ref u32vector-set!]
   [s32vector::t fixnum::t s32vector-ref s32vector-set!]
   [u64vector::t fixnum::t u64vector-ref u64vector-set!]
   [s64vector::t fixnum::t s64vector-ref s64vector-set!]
   [f32vector::t fixnum::t f32vector-ref f32vector-set!]
   [f64vector::t fixnum::t f64vector-ref f64vector-set!]
   [t::t symbolic::t (cut slot-ref <> <>) (cut slot-set! <> <> <>)]])

(def (generic-of name method-of . value-class)
  (let (g (make-generic name))
    (for-each (lambda (row) (generic-bind! g (append (take row 2) value-class) (method-of row)))
              accessors)
    (generic->procedure g)))

;; (:ref container key)
;; The generic function for one step of `ref`, which can be given more methods.
(def :ref (generic-of ':ref third))

;; (:set! container key value)
;; The generic function for the last step of `ref-set!`.
(def :set! (generic-of ':set! fourth t::t))

;; What a path of indexes, keys and slots leads to.
(def* ref
  ((container key) (:ref container key))
  ((container key . keys) (apply ref (:ref container key) keys)))

;; Stores the last argument where the path leads.
(def* ref-set!
  ((container key value) (:set! container key value))
  ((container key next last . more) (apply ref-set! (:ref container key) next last more)))
