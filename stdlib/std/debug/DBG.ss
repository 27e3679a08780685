;; Prints expressions with their values, on the error port.
(import ../misc/repr)
(export DBG DBG-printer DBG-helper)

;; A procedure of a value and a port.
(def DBG-printer (make-parameter pr))

(def (show label thunk)
  (let ((results (values->list (thunk))) (port (current-error-port)))
    (display "  " port)
    (write label port)
    (display-separated results port prefix: " =>" separate-prefix?: #t suffix: "\n"
                       display-element: (DBG-printer))
    (force-output port)
    (apply values results)))

;; Without a tag it runs only `thunk`. An empty tag gets no line.
(def (DBG-helper tag (labels : :list) (thunks : :list) label thunk)
  (cond (tag (force-output)
             (unless (or (void? tag) (equal? tag ""))
               (display tag (current-error-port))
               (newline (current-error-port)))
             (for-each show labels thunks)
             (if thunk (show label thunk) (void)))
        (thunk (thunk))
        (else (void))))

;; (DBG tag expression ...)
;; Prints the tag, and each expression with its values, and gives those of the last. `'label` before
;; one is shown in its place.
(defrule (DBG tag item ...) (gather tag () item ...))

(defrules gather (quote)
  ((_ tag ()) (DBG-helper tag [] [] #f #f))
  ((_ tag ((label value) ... (last-label last)))
   (DBG-helper tag '(label ...) [(lambda () value) ...] 'last-label (lambda () last)))
  ((_ tag (done ...) 'label value item ...) (gather tag (done ... (label value)) item ...))
  ((_ tag (done ...) value item ...) (gather tag (done ... (value value)) item ...)))
