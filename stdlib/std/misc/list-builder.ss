;; Building a list from its first element to its last.
(export with-list-builder call-with-list-builder)

;; In the body, `(put! item)` adds to the result, and `(peek)` gives the list so far.
(defrules with-list-builder ()
  ((build (put!) body ...) (build (put! peek) body ...))
  ((_ (put! peek) body ...)
   (let* ((head (list #f)) (end head))
     (def (put! item)
       (let (next (list item))
         (set-cdr! end next)
         (set! end next)))
     (def (peek) (cdr head))
     (let () body ... (cdr head)))))

;; Calls `(fill put! peek)`, and gives the list of what was put.
(def (call-with-list-builder (fill : :procedure))
  (with-list-builder (put! peek) (fill put! peek)))
