;; Sets of characters, as in SRFI 14. A set never changes, so a name with `!` is another name.
prelude: :gerbil/core/base
(import ./folds ./lists)
(export char-set? char-set= char-set<= char-set-hash char-set-cursor char-set-ref
        char-set-cursor-next end-of-char-set? char-set-fold char-set-unfold char-set-for-each
        char-set-map char-set-copy char-set list->char-set string->char-set char-set-filter
        ucs-range->char-set ->char-set char-set->list char-set->string char-set-size char-set-count
        char-set-contains? char-set-every char-set-any char-set-adjoin char-set-delete
        char-set-complement char-set-union char-set-intersection char-set-difference char-set-xor
        char-set-diff+intersection char-set-diff+intersection!
        (rename: char-set-unfold char-set-unfold!) (rename: list->char-set list->char-set!)
        (rename: string->char-set string->char-set!) (rename: char-set-filter char-set-filter!)
        (rename: ucs-range->char-set ucs-range->char-set!)
        (rename: char-set-adjoin char-set-adjoin!) (rename: char-set-delete char-set-delete!)
        (rename: char-set-complement char-set-complement!) (rename: char-set-union char-set-union!)
        (rename: char-set-intersection char-set-intersection!) (rename: char-set-xor char-set-xor!)
        (rename: char-set-difference char-set-difference!)
        char-set:lower-case char-set:upper-case char-set:title-case char-set:letter char-set:digit
        char-set:letter+digit char-set:graphic char-set:printing char-set:whitespace
        char-set:iso-control char-set:punctuation char-set:symbol char-set:hex-digit char-set:blank
        char-set:ascii char-set:empty char-set:full)

;; The contents are a vector of each code, in order, at which membership changes. Until a standard
;; set is used, they are a thunk that gives that vector.
(define-record-type character-set
  (make-set contents)
  char-set?
  (contents set-contents set-contents!))

(def (changes-of set)
  (let (contents (set-contents set))
    (cond ((vector? contents) contents)
          (else (set-contents! set (contents)) (changes-of set)))))

;; How many changes are at or below a code. The standard sets have only a few within ASCII.
(def (rank (changes : :vector) (code : :fixnum))
  (let search ((low 0) (high (vector-length changes)))
    (if (< low high)
      (let (middle (if (and (< code 128) (< low 8)) low (quotient (+ low high) 2)))
        (if (<= (vector-ref changes middle) code) (search (+ middle 1) high) (search low middle)))
      low)))

;; Whether the character is in the set.
(def (char-set-contains? set (c : :char)) (odd? (rank (changes-of set) (char->integer c))))

(def beyond #x110001)
(def (change-at changes i) (if (< i (vector-length changes)) (vector-ref changes i) beyond))

;; `keep?` says from membership in two sets whether a character is in the result.
(def ((combining keep?) left right)
  (let ((a (changes-of left)) (b (changes-of right)))
    (let merge ((i 0) (j 0) (inside? #f) (changes '()))
      (let (code (min (change-at a i) (change-at b j)))
        (if (= code beyond)
          (make-set (list->vector (reverse changes)))
          (let* ((i (if (= code (change-at a i)) (+ i 1) i))
                 (j (if (= code (change-at b j)) (+ j 1) j))
                 (kept? (keep? (odd? i) (odd? j))))
            (merge i j kept? (if (eq? kept? inside?) changes (cons code changes)))))))))

(def (combine keep? first rest) (foldl (lambda (set sum) ((combining keep?) sum set)) first rest))

;; The characters that are in any of the sets.
(def (char-set-union . sets) (combine (lambda (a b) (or a b)) char-set:empty sets))
;; The characters that are in all of the sets.
(def (char-set-intersection . sets) (combine (lambda (a b) (and a b)) char-set:full sets))
;; The characters that are in an odd number of the sets.
(def (char-set-xor . sets) (combine (lambda (a b) (not (eq? a b))) char-set:empty sets))
;; Its characters that are in none of the others.
(def (char-set-difference set . sets) (combine (lambda (a b) (and a (not b))) set sets))
;; The characters that are not in the set.
(def (char-set-complement set) (char-set-difference char-set:full set))

;; Two results: its characters that are in none of the others, and the rest of them.
(def (char-set-diff+intersection set . sets)
  (let (others (apply char-set-union sets))
    (values (char-set-difference set others) (char-set-intersection set others))))

;; As `char-set-diff+intersection`.
(def (char-set-diff+intersection! set other . sets)
  (apply char-set-diff+intersection set other sets))

;; The set of these characters and those of `base`.
(def (list->char-set (chars : :list) (base char-set:empty))
  (def (add c changes)
    (let (code (char->integer c))
      (cond ((or (null? changes) (> code (car changes))) (cons* (+ code 1) code changes))
            (else (cons (+ code 1) (cdr changes))))))
  (char-set-union base
                  (make-set (list->vector (reverse (foldl add '() (list-sort char<? chars)))))))

;; The set of these characters.
(def (char-set . chars) (list->char-set chars))

;; The set of the characters of the text, and those of `base`.
(def (string->char-set (text : :string) (base char-set:empty))
  (list->char-set (string->list text) base))

;; The set with these characters too.
(def (char-set-adjoin set . chars) (list->char-set chars set))

;; The set without these characters.
(def (char-set-delete set . chars) (char-set-difference set (list->char-set chars)))
;; A set with the same characters.
(def (char-set-copy set) (make-set (changes-of set)))

;; The characters with codes from `start` up to `end`, and those of `base`.
(def (ucs-range->char-set (start : :natural) (end : :natural) (strict? #f) (base char-set:empty))
  (when (or (> start end) (and strict? (> end #x110000)))
    (%fail "expected a range of code points, but got" (list start end)))
  (let (range (if (< start (min end #x110000)) (vector start (min end #x110000)) '#()))
    (char-set-union base (char-set-intersection (make-set range)))))

;; The set for a set, a string or a character.
(def (->char-set value)
  (cond ((char-set? value) value)
        ((string? value) (string->char-set value))
        ((char? value) (char-set value))
        (else (%fail "expected a set of characters, a string or a character, but got"
                     (list value)))))

;; A cursor is the code of a member, or `beyond`.
(def (cursor-from set code)
  (let* ((changes (changes-of set)) (count (rank changes code)))
    (if (odd? count) code (change-at changes count))))

;; The place of its first character, for `char-set-ref` and `char-set-cursor-next`.
(def (char-set-cursor set) (cursor-from set 0))
;; The place of the character after that of the cursor.
(def (char-set-cursor-next set (cursor : :natural)) (cursor-from set (+ cursor 1)))
;; The character at a cursor.
(def (char-set-ref set (cursor : :natural)) (integer->char cursor))

;; Whether a cursor is past the last character.
(def (end-of-char-set? cursor) (eq? cursor beyond))

;; Calls `(add char result)` on each character.
(def (char-set-fold (add : :procedure) initial set)
  (do ((cursor (char-set-cursor set) (char-set-cursor-next set cursor))
       (sum initial (add (integer->char cursor) sum)))
      ((end-of-char-set? cursor) sum)))

;; The first true value that the test gives for a character, or #f.
(def (char-set-any (test : :procedure) set)
  (let search ((cursor (char-set-cursor set)))
    (and (not (end-of-char-set? cursor))
         (or (test (integer->char cursor)) (search (char-set-cursor-next set cursor))))))

;; What the test gives for the last character, unless it gives #f before.
(def (char-set-every (test : :procedure) set)
  (let check ((cursor (char-set-cursor set)) (result #t))
    (if (or (not result) (end-of-char-set? cursor))
      result
      (check (char-set-cursor-next set cursor) (test (integer->char cursor))))))

;; The characters that come from successive seeds, and those of `base`.
(def (char-set-unfold (stop? : :procedure) (char-of : :procedure) (next : :procedure) seed
                      (base char-set:empty))
  (do ((seed seed (next seed)) (chars '() (cons (char-of seed) chars)))
      ((stop? seed) (list->char-set chars base))))

;; Its characters, in order.
(def (char-set->list set) (reverse (char-set-fold cons '() set)))
;; A string of its characters, in order.
(def (char-set->string set) (list->string (char-set->list set)))
;; Calls `visit` on each character, in order.
(def (char-set-for-each (visit : :procedure) set) (for-each visit (char-set->list set)))
;; The set of what `f` gives for the characters.
(def (char-set-map (f : :procedure) set) (list->char-set (map f (char-set->list set))))

;; The set of its characters that pass the test, and those of `base`.
(def (char-set-filter (keep? : :procedure) set (base char-set:empty))
  (list->char-set (filter keep? (char-set->list set)) base))

;; How many of its characters pass the test.
(def (char-set-count (test : :procedure) set)
  (char-set-fold (lambda (c count) (if (test c) (+ count 1) count)) 0 set))

;; How many characters it has.
(def (char-set-size set) (foldl - 0 (vector->list (changes-of set))))

;; A hash of its characters, which is below the bound unless that is 0.
(def (char-set-hash set (bound : :natural := 0))
  (let (hash (%hash (changes-of set) 2))
    (if (= bound 0) hash (modulo hash bound))))

(def (each-to-next? related? sets)
  (or (null? sets) (andmap related? (drop-right sets 1) (cdr sets))))

;; Whether the sets all have the same characters.
(def (char-set= . sets) (each-to-next? (lambda (a b) (equal? (changes-of a) (changes-of b))) sets))

;; Whether each is a subset of the next.
(def (char-set<= . sets)
  (each-to-next? (lambda (a b) (= (char-set-size (char-set-difference a b)) 0)) sets))

(defrule (define-sets (name changes) ...) (begin (def name (make-set (lambda () changes))) ...))

;; A standard set of characters, by Unicode's properties.
;;
;; The numbers are those of `UnicodeSet`.
(define-sets
  (char-set:empty '#())
  (char-set:full '#(0 #xD800 #xE000 #x110000))
  (char-set:ascii '#(0 #x80))
  (char-set:iso-control '#(0 #x20 #x7F #xA0))
  (char-set:hex-digit '#(#x30 #x3A #x41 #x47 #x61 #x67))
  (char-set:lower-case (%unicode-set 0))
  (char-set:upper-case (%unicode-set 1))
  (char-set:title-case (%unicode-set 2))
  (char-set:letter (%unicode-set 3))
  (char-set:digit (%unicode-set 4))
  (char-set:graphic (%unicode-set 5))
  (char-set:whitespace (%unicode-set 6))
  (char-set:punctuation (%unicode-set 7))
  (char-set:symbol (%unicode-set 8))
  (char-set:blank (changes-of (char-set-adjoin (make-set (%unicode-set 9)) #\tab)))
  (char-set:letter+digit (changes-of (char-set-union char-set:letter char-set:digit)))
  (char-set:printing (changes-of (char-set-union char-set:graphic char-set:whitespace))))
