;; Calls of C functions that do next to nothing.
(import :std/foreign)
(export main)

(begin-ffi (mix advance new-counter count! length-of)
  (define-c-lambda mix (int int) int "___return((___arg1 + ___arg2) & 0xFFFFF);")
  (define-c-lambda advance (double) double "___return(___arg1 + 0.5);")
  (define-c-lambda new-counter () (pointer long long* "ffi_free") "___return(calloc(1, 8));")
  (define-c-lambda count! ((pointer long)) long "___return(++*___arg1);")
  (define-c-lambda length-of (UTF-8-string) size_t "strlen"))

(defrule (repeat times (index state start) next)
  (let loop ((index 0) (state start))
    (if (< index times) (loop (1+ index) next) state)))

(def (main)
  (def counter (new-counter))
  (displayln (repeat 60000000 (i sum 0) (mix sum i)))
  (displayln (exact (repeat 60000000 (i sum 0.) (advance sum))))
  (displayln (repeat 60000000 (i last 0) (count! counter)))
  (displayln (repeat 1000000 (i sum 0) (+ sum (length-of "hello, world")))))
