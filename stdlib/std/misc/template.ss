;; Text with holes. `${name}` stands for the argument `name:`, and a backslash quotes a character.
(import ../text/streams)
(export apply-template write-template)

;; The template, with its holes filled from keyword arguments.
(def (apply-template (template : :string) . arguments) => :string
  (def size (string-length template))
  (def (value-of name)
    (pgetq (string->keyword name) arguments
           (lambda (_) (error "the template has a variable without a value:" name))))
  (def (fill port start)
    (let* ((at (string-index template (lambda (c) (memq c '(#\\ #\$))) start))
           (next (and at (< (+ at 1) size) (string-ref template (+ at 1)))))
      (write-string template port start (or at size))
      (cond ((not at))
            ((eq? (string-ref template at) #\\)
             (write-char (or next (error "the template ends in a backslash")) port)
             (fill port (+ at 2)))
            ((eq? next #\{)
             (let (end (or (string-index template #\} at)
                           (error "the template has no } for the ${ at index" at)))
               (display (value-of (substring template (+ at 2) end)) port)
               (fill port (+ end 1))))
            (else (write-char #\$ port) (fill port (+ at 1))))))
  (call-with-output-string (cut fill <> 0)))

;; Writes what `apply-template` gives.
(def (write-template (template : :string) output . arguments)
  (write-text (apply apply-template template arguments) output))
