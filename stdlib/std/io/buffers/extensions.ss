;; Forms that add a method to a buffered reader or writer. Those without a star export it too.
;; For the library's own use.
(import ../interface)
(export defreader-ext defreader-ext* defwriter-ext defwriter-ext* defstring-reader-ext
        defstring-reader-ext* defstring-writer-ext defstring-writer-ext*)

(defrule (define-definers (exporting defining) Interface)
  (begin
    ;; Adds a method to every buffered reader or writer of its kind.
    (defrule (defining head . body) (definterface-extension-method Interface head . body))
    ;; Adds a method to every buffered reader or writer of its kind, and exports it.
    (defrule (exporting (method . parameters) . body)
      (with-id ((checked method Interface "-" method) (unchecked method "&" Interface "-" method))
        (defining (method . parameters) . body)
        (export checked unchecked)))))

(define-definers (defreader-ext defreader-ext*) BufferedReader)
(define-definers (defwriter-ext defwriter-ext*) BufferedWriter)
(define-definers (defstring-reader-ext defstring-reader-ext*) BufferedStringReader)
(define-definers (defstring-writer-ext defstring-writer-ext*) BufferedStringWriter)
