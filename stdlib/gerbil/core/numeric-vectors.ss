;; Vectors of unboxed numbers. A u8vector is a bytevector.
prelude: :gerbil/core/base
(import ./numeric-vector-template)
(export #t)

(define-numeric-vector 0 0 byte-access
  (u8vector u8vector? make-u8vector u8vector-length u8vector-ref u8vector-set!
   u8vector-ref-set! u8vector-set u8vector-swap! u8vector->list list->u8vector
   u8vector-copy u8vector-copy! u8vector-fill! u8vector-append u8vector-concatenate
   subu8vector subu8vector-fill! subu8vector-move!))

(define-numeric-vector 1 0 small-access
  (s8vector s8vector? make-s8vector s8vector-length s8vector-ref s8vector-set!
   s8vector-ref-set! s8vector-set s8vector-swap! s8vector->list list->s8vector
   s8vector-copy s8vector-copy! s8vector-fill! s8vector-append s8vector-concatenate
   subs8vector subs8vector-fill! subs8vector-move!))

(define-numeric-vector 2 0 small-access
  (u16vector u16vector? make-u16vector u16vector-length u16vector-ref u16vector-set!
   u16vector-ref-set! u16vector-set u16vector-swap! u16vector->list list->u16vector
   u16vector-copy u16vector-copy! u16vector-fill! u16vector-append u16vector-concatenate
   subu16vector subu16vector-fill! subu16vector-move!))

(define-numeric-vector 3 0 small-access
  (s16vector s16vector? make-s16vector s16vector-length s16vector-ref s16vector-set!
   s16vector-ref-set! s16vector-set s16vector-swap! s16vector->list list->s16vector
   s16vector-copy s16vector-copy! s16vector-fill! s16vector-append s16vector-concatenate
   subs16vector subs16vector-fill! subs16vector-move!))

(define-numeric-vector 4 0 small-access
  (u32vector u32vector? make-u32vector u32vector-length u32vector-ref u32vector-set!
   u32vector-ref-set! u32vector-set u32vector-swap! u32vector->list list->u32vector
   u32vector-copy u32vector-copy! u32vector-fill! u32vector-append u32vector-concatenate
   subu32vector subu32vector-fill! subu32vector-move!))

(define-numeric-vector 5 0 small-access
  (s32vector s32vector? make-s32vector s32vector-length s32vector-ref s32vector-set!
   s32vector-ref-set! s32vector-set s32vector-swap! s32vector->list list->s32vector
   s32vector-copy s32vector-copy! s32vector-fill! s32vector-append s32vector-concatenate
   subs32vector subs32vector-fill! subs32vector-move!))

(define-numeric-vector 6 0 wide-access
  (u64vector u64vector? make-u64vector u64vector-length u64vector-ref u64vector-set!
   u64vector-ref-set! u64vector-set u64vector-swap! u64vector->list list->u64vector
   u64vector-copy u64vector-copy! u64vector-fill! u64vector-append u64vector-concatenate
   subu64vector subu64vector-fill! subu64vector-move!))

(define-numeric-vector 7 0 wide-access
  (s64vector s64vector? make-s64vector s64vector-length s64vector-ref s64vector-set!
   s64vector-ref-set! s64vector-set s64vector-swap! s64vector->list list->s64vector
   s64vector-copy s64vector-copy! s64vector-fill! s64vector-append s64vector-concatenate
   subs64vector subs64vector-fill! subs64vector-move!))

(define-numeric-vector 8 0. float-access
  (f32vector f32vector? make-f32vector f32vector-length f32vector-ref f32vector-set!
   f32vector-ref-set! f32vector-set f32vector-swap! f32vector->list list->f32vector
   f32vector-copy f32vector-copy! f32vector-fill! f32vector-append f32vector-concatenate
   subf32vector subf32vector-fill! subf32vector-move!))

(define-numeric-vector 9 0. float-access
  (f64vector f64vector? make-f64vector f64vector-length f64vector-ref f64vector-set!
   f64vector-ref-set! f64vector-set f64vector-swap! f64vector->list list->f64vector
   f64vector-copy f64vector-copy! f64vector-fill! f64vector-append f64vector-concatenate
   subf64vector subf64vector-fill! subf64vector-move!))
