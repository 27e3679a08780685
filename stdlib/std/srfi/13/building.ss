;; The procedures of SRFI 13 that walk, cut, change and join strings.
;; For the library's own use.
(import :std/error ./ranges
        (prefix-in (only-in :gerbil/core string-join string-upcase string-downcase) prelude-))
(export string-map string-map! string-fold string-fold-right string-unfold string-unfold-right
        string-tabulate string-for-each string-for-each-index
        string-upcase string-downcase string-titlecase
        string-upcase! string-downcase! string-titlecase!
        string-take string-take-right string-drop string-drop-right string-pad string-pad-right
        substring/shared string-reverse string-reverse! reverse-list->string
        string-concatenate-reverse (rename: string-concatenate-reverse
                                            string-concatenate-reverse/shared)
        xsubstring string-xcopy! string-join string-replace)

;; Calls `visit` on each index of a range.
(def-ranged (string-for-each-index (visit : :procedure) (text : :string)) (text start end)
  (do ((i start (+ i 1))) ((= i end)) (visit i)))

;; Calls `visit` on each character of a range.
(def-ranged (string-for-each (visit : :procedure) (text : :string)) (text start end)
  (do ((i start (+ i 1))) ((= i end)) (visit (string-ref text i))))

;; Replaces each character of a range by what `f` gives for it.
(def-ranged (string-map! (f : :procedure) (text : :string)) (text start end)
  (do ((i start (+ i 1))) ((= i end)) (string-set! text i (f (string-ref text i)))))

;; The string of `(char-at i)`, for each `i` below the size.
(def (string-tabulate (char-at : :procedure) (size : :fixnum)) => :string
  (let (text (make-string size))
    (do ((i 0 (+ i 1))) ((= i size) text) (string-set! text i (char-at i)))))

;; The string of what `f` gives for the characters of a range.
(def-ranged (string-map (f : :procedure) (text : :string)) (text start end)
  (string-tabulate (lambda (i) (f (string-ref text (+ start i)))) (- end start)))

;; Calls `(add char result)` from the first character on.
(def-ranged (string-fold (add : :procedure) initial (text : :string)) (text start end)
  (do ((i start (+ i 1)) (sum initial (add (string-ref text i) sum))) ((= i end) sum)))

;; Calls `(add char result)` from the last character on.
(def-ranged (string-fold-right (add : :procedure) initial (text : :string)) (text start end)
  (do ((i (- end 1) (- i 1)) (sum initial (add (string-ref text i) sum))) ((< i start) sum)))

;; Calls `finish` on the characters, latest first, and on the last seed.
(def (unfold stop? char-of next seed finish)
  (let gather ((seed seed) (chars []))
    (if (stop? seed)
      (finish chars seed)
      (let (c (char-of seed)) (gather (next seed) (cons c chars))))))

;; The characters of successive seeds, after the base, until one passes `stop?`.
(def (string-unfold (stop? : :procedure) (char-of : :procedure) (next : :procedure) seed (base "")
                    (make-final (lambda (_) "")))
  (unfold stop? char-of next seed
          (lambda (chars seed)
            (string-append base (reverse-list->string chars) (make-final seed)))))

;; As `string-unfold`, from right to left.
(def (string-unfold-right (stop? : :procedure) (char-of : :procedure) (next : :procedure) seed
                          (base "") (make-final (lambda (_) "")))
  (unfold stop? char-of next seed
          (lambda (chars seed) (string-append (make-final seed) (list->string chars) base))))

;; The string of the characters, in reverse order.
(def (reverse-list->string (chars : :list)) => :string (list->string (reverse chars)))

;; A copy of a range.
(def-ranged (substring/shared (text : :string)) (text start end) (substring text start end))

;; The text, or a range of it, in upper case.
(def* string-upcase
  ((text) (prelude-string-upcase text))
  ((text . range) (prelude-string-upcase (apply string-copy text range))))

;; The text, or a range of it, in lower case.
(def* string-downcase
  ((text) (prelude-string-downcase text))
  ((text . range) (prelude-string-downcase (apply string-copy text range))))

;; Puts each character of a range in upper case.
(def (string-upcase! (text : :string) . range) (apply string-map! char-upcase text range))
;; Puts each character of a range in lower case.
(def (string-downcase! (text : :string) . range) (apply string-map! char-downcase text range))

;; As `string-titlecase`, in the string itself.
(def-ranged (string-titlecase! (text : :string)) (text start end)
  (let next ((i start) (in-word? #f))
    (when (< i end)
      (let (c (string-ref text i))
        (string-set! text i (if in-word? (char-downcase c) (char-upcase c)))
        (next (+ i 1) (or (char-lower-case? c) (char-upper-case? c)))))))

;; A copy in which each word starts in upper case, and goes on in lower.
(def (string-titlecase (text : :string) . range)
  (let (copy (apply string-copy text range))
    (string-titlecase! copy)
    copy))

;; The first so many characters.
(def (string-take (text : :string) (count : :fixnum)) => :string (substring text 0 count))

;; All but the first so many characters.
(def (string-drop (text : :string) (count : :fixnum)) => :string
  (substring text count (string-length text)))

;; The last so many characters.
(def (string-take-right (text : :string) (count : :fixnum)) => :string
  (string-drop text (- (string-length text) count)))

;; All but the last so many characters.
(def (string-drop-right (text : :string) (count : :fixnum)) => :string
  (string-take text (- (string-length text) count)))

;; The text at that size: padded, or cut, on the left.
(def-ranged (string-pad (text : :string) (size : :fixnum) (fill : :char := #\space))
    (text start end)
  (let ((padded (make-string size fill)) (kept (min size (- end start))))
    (string-copy! padded (- size kept) text (- end kept) end)
    padded))

;; The text at that size: padded, or cut, on the right.
(def-ranged (string-pad-right (text : :string) (size : :fixnum) (fill : :char := #\space))
    (text start end)
  (let (padded (make-string size fill))
    (string-copy! padded 0 text start (min end (+ start size)))
    padded))

;; The characters of a range, in reverse order.
(def-ranged (string-reverse (text : :string)) (text start end)
  (string-tabulate (lambda (i) (string-ref text (- end i 1))) (- end start)))

;; Reverses a range of the string itself.
(def-ranged (string-reverse! (text : :string)) (text start end)
  (string-copy! text start (string-reverse text start end)))

;; Appends the parts in reverse order, and then the final text.
(def (string-concatenate-reverse (parts : :list) (final : :string := "")
                                 (end : :fixnum := (string-length final)))
  (string-concatenate (reverse (cons (substring final 0 end) parts))))

;; A part of the range repeated without end in both directions. By default it is as long as that.
(def-ranged (xsubstring (text : :string) (from : :fixnum) (to :? :fixnum := #f)) (text start end)
  (let (size (- end start))
    (string-tabulate (lambda (i) (string-ref text (+ start (modulo (+ from i) size))))
                     (if to (- to from) size))))

;; Copies what `xsubstring` gives into the target.
(def (string-xcopy! (target : :string) (at : :fixnum) (text : :string) from . options)
  (string-copy! target at (apply xsubstring text from options)))

;; The parts with a delimiter. The grammar is `infix`, `strict-infix`, `prefix` or `suffix`.
(def (string-join (parts : :list) (delimiter " ") (grammar : :symbol := 'infix)) => :string
  (def (join parts) (prelude-string-join parts delimiter))
  (case grammar
    ((infix) (join parts))
    ((strict-infix)
     (when (null? parts) (raise-bad-argument string-join "a string for strict-infix" parts))
     (join parts))
    ((prefix) (join (cons "" parts)))
    ((suffix) (join [parts ... ""]))
    (else (raise-bad-argument string-join "infix, strict-infix, prefix or suffix" grammar))))

;; Puts a range of `new` in place of the range of `text` that lies between `from` and `to`.
(def-ranged (string-replace (text : :string) (new : :string) (from : :fixnum) (to : :fixnum))
    (new start end)
  (check-range text from to)
  (string-append (string-take text from) (substring new start end) (string-drop text to)))
