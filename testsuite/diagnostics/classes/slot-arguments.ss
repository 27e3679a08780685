;; RUN: jird check %s
;; STATUS: 1
;; Generated constructors and setters have the contracts of their slots.
(import ../warnings/lib/parcels)
(defstruct Page ((number : :fixnum)))
(defclass (Sticker Label) ((size : :real := 1)))
(def (positional) (Page "one"))
(def (setter page) (set! (Page-number page) #f))
(def (keyword) (make-Sticker copies: 1 size: 'big))
(def (inherited) (Sticker copies: "two"))
(def (imported) (Label copies: 1 text: 2))
(def (nullable) (Label copies: 1 text: #f))
;; CHECK-NOT: .ss:
;; CHECK: .ss:7:25: error: `make-Page` needs a value of type :fixnum for `number`
;; CHECK: .ss:8:45: error: `Page-number-set!` needs a value of type :fixnum for `number`
;; CHECK: .ss:9:47: error: `make-Sticker` needs a value of type :real for `size`
;; CHECK: .ss:10:35: error: `make-Sticker` needs a value of type :fixnum for `copies`
;; CHECK: .ss:11:40: error: `make-Label` needs #f or a value of type :string for `text`
;; CHECK-NOT: .ss:
