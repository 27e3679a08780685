;; Regular expressions in the syntax of pregexp. A pattern is a string, or the tree that `pregexp`
;; makes of one.
(import (only-in :jird/gerbil %regex-compile %regex-search) ./pregexp/parser ./pregexp/translation)
(export pregexp pregexp-match-positions pregexp-match pregexp-split pregexp-replace
        pregexp-replace* pregexp-quote)

;; Parses a regular expression, once for many matches.
(def (pregexp (text : :string)) (parse-pattern text))

(def matchers-by-text (make-hash-table))
(def matchers-by-tree (make-hash-table-eq weak-keys: #t))
(def max-cached-texts 512)

(def (compile tree) (%regex-compile (translate tree #xFF) (translate tree max-char-code)))

(def (remember! table key matcher)
  (hash-put! table key matcher)
  matcher)

(def (matcher-for pattern)
  (cond ((not (string? pattern))
         (or (hash-get matchers-by-tree pattern)
             (remember! matchers-by-tree pattern (compile pattern))))
        ((hash-get matchers-by-text pattern))
        (else
         (when (>= (hash-length matchers-by-text) max-cached-texts) (hash-clear! matchers-by-text))
         (remember! matchers-by-text (string-copy pattern) (compile (parse-pattern pattern))))))

;; For the match and then each group: its start and end in a pair, or #f if it took no part.
(def (pregexp-match-positions pattern (text : :string) (start :? :fixnum := #f)
                              (end :? :fixnum := #f))
  (%regex-search (matcher-for pattern) text (or start 0) (or end (string-length text))))

(def (part-of text span) (and span (substring text (car span) (cdr span))))

;; The text of the first match and of each group, as a list, or #f.
(def (pregexp-match pattern (text : :string) (start #f) (end #f))
  (alet (spans (pregexp-match-positions pattern text start end))
    (map (lambda (span) (part-of text span)) spans)))

;; The parts of the text between the matches. An empty match splits off one character. No empty part
;; follows a final separator.
(def (pregexp-split pattern (text : :string))
  (let ((matcher (matcher-for pattern)) (size (string-length text)))
    (let next ((at 0) (parts []) (after-empty? #f))
      (def (up-to end) (cons (substring text at (min end size)) parts))
      (match (if (< at size) (%regex-search matcher text at size) [])
        ([] (reverse! parts))
        (#f (reverse! (up-to size)))
        ([[start . end] . _]
         (cond ((= start end) (next (+ end 1) (up-to (+ end 1)) #t))
               ((and after-empty? (= start at)) (next end parts #f))
               (else (next end (up-to start) #f))))))))

;; Strings, and the numbers of groups. \1 is a group, \& the match, \$ nothing, and \x an x.
(def (parse-insertion (text : :string))
  (def size (string-length text))
  (def (digit? c) (char<=? #\0 c #\9))
  (let next ((at 0))
    (let (slash (string-index text #\\ at))
      (if (and slash (< (+ slash 1) size))
        (let* ((c (string-ref text (+ slash 1)))
               (end (if (digit? c)
                      (or (string-index text (? (not digit?)) (+ slash 1)) size)
                      (+ slash 2))))
          (cons* (substring text at slash)
                 (cond ((digit? c) (string->number (substring text (+ slash 1) end)))
                       (else (case c ((#\&) 0) ((#\$) "") (else (string c)))))
                 (next end)))
        [(substring text at size)]))))

(def (replace pattern text insertion all?)
  (def matcher (matcher-for pattern))
  (def pieces (parse-insertion insertion))
  (def size (string-length text))
  (def port (open-output-string))
  (def (insert spans)
    (for-each (lambda (piece)
                (cond ((string? piece) (write-string piece port))
                      ((>= piece (length spans)) (error "the pattern has no group" piece))
                      ((list-ref spans piece)
                       => (lambda (span) (write-string text port (car span) (cdr span))))))
              pieces))
  ;; The text before `copied` is done. After an empty match, the search starts one further.
  (let next ((copied 0) (from 0))
    (let (spans (and (if all? (< from size) (= from 0)) (%regex-search matcher text from size)))
      (match spans
        (#f (write-string text port copied size) (get-output-string port))
        ([[start . end] . _]
         (write-string text port copied start)
         (insert spans)
         (next end (max end (+ start 1))))))))

;; Replaces the first match. In the insertion, `\1` stands for a group, and `\0` or `\&` for the
;; match.
(def (pregexp-replace pattern (text : :string) (insertion : :string))
  (replace pattern text insertion #f))

;; As `pregexp-replace`, for every match.
(def (pregexp-replace* pattern (text : :string) (insertion : :string))
  (replace pattern text insertion #t))

;; A pattern that matches just the text.
(def (pregexp-quote (text : :string)) => :string
  (list->string (foldr (lambda (c rest)
                         (if (string-index "\\.?*+|^$[]{}()" c) [#\\ c . rest] [c . rest]))
                       [] (string->list text))))
