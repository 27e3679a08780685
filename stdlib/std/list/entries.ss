;; What plain and wrapped association lists share. Only the first entry with a key counts.
;; For the library's own use.
(import :std/error)
(export entry-tail entries-with entries-with! entries-without replace-tail shorten!)

;; The tail that starts with the key's entry, or #f.
(def (entry-tail same? entries key)
  (let search ((rest entries))
    (match rest
      ([[known . _] . more] (if (same? known key) rest (search more)))
      ([] #f)
      (else (raise-bad-argument entries "alist" entries)))))

;; A copy of the list up to its tail `old`, followed by `new`.
(def (replace-tail items old new)
  (if (eq? items old) new (cons (car items) (replace-tail (cdr items) old new))))

;; Makes the list equal to `rest`, which lacks the key if the list has it. It cannot become empty.
(defrule (shorten! where expectation key list rest)
  (let (shorter rest)
    (unless (eq? shorter list)
      (when (null? shorter) (raise-bad-argument where expectation list key))
      (set-car! list (car shorter))
      (set-cdr! list (cdr shorter)))))

(def (entries-with same? entries key value)
  (let ((tail (entry-tail same? entries key)) (entry (cons key value)))
    (if tail (replace-tail entries tail (cons entry (cdr tail))) (cons entry entries))))

;; Like `entries-with`, but overwrites the entry if there is one.
(def (entries-with! same? entries key value)
  (let (tail (entry-tail same? entries key))
    (cond (tail (set-cdr! (car tail) value) entries)
          (else (cons (cons key value) entries)))))

(def (entries-without same? entries key)
  (let (tail (entry-tail same? entries key))
    (if tail (replace-tail entries tail (cdr tail)) entries)))
