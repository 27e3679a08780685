;; Parser combinators that look one character ahead. A parser is a procedure of a
;; PeekableStringReader. It gives a result, or raises a parse error and keeps what it has consumed.
(import :std/error :std/io/interface (only-in :std/io/strio/api open-buffered-string-reader)
        ../text/char-set ./base)
(export (except-out #t peek take unexpected attempt))

(def (peek reader) (PeekableStringReader-peek-char reader))
(def (take reader) (PeekableStringReader-read-char reader))

(def (unexpected reader . expected)
  (raise (ParseError "Unexpected character" irritants: [(peek reader) . expected])))

;; Calls `succeed` on the parser's result, or else `fail`.
(def (attempt parser reader succeed fail)
  (let (result (try (box (parser reader)) (catch (parse-error? _) #f)))
    (if result (succeed (unbox result)) (fail))))

;; A predicate on characters and #!eof, from one of those, a string, a table, or a list of these.
(def (peeker spec)
  (cond ((procedure? spec) spec)
        ((or (char? spec) (eof-object? spec)) (cut eq? <> spec))
        ((string? spec) (lambda (c) (and (char? c) (string-index spec c))))
        ((hash-table? spec) (cut hash-get spec <>))
        ((list? spec) (let (tests (map peeker spec)) (lambda (c) (ormap (cut <> c) tests))))
        (else (raise-bad-argument peeker "a description of characters" spec))))

(def (eolf? c) (char-eol? c))
(def (peekable-eof? reader) (eof-object? (peek reader)))

(def (ll1-empty reader) (void))
(def ((ll1-pure value) reader) value)
(def ((ll1-bind parser next) reader) ((next (parser reader)) reader))

;; These evaluate their operands on each use, so a grammar may be recursive through them.
(defrule (ll1-result value) (lambda (reader) value))
(defrule (ll1-begin parser ... last) (lambda (reader) (parser reader) ... (last reader)))
(defrule (ll1-begin0 first parser ...)
  (lambda (reader) (begin0 (first reader) (parser reader) ...)))

;; (ll1-case (spec parser) (spec => procedure) ... (else parser)) chooses by the next character.
(defrules ll1-case (else)
  ((_ (spec . body) ... (else . otherwise))
   (lambda (reader)
     (let (c (peek reader)) ((cond (((peeker spec) c) . body) ... (else . otherwise)) reader))))
  ((_ clause ...) (ll1-case clause ... (else unexpected))))

(def ((ll1-or/list parsers) reader)
  (match parsers
    ([] (unexpected reader))
    ([last] (last reader))
    ([first . rest] (attempt first reader identity (lambda () ((ll1-or/list rest) reader))))))
(def (ll1-or . parsers) (ll1-or/list parsers))

(def ((ll1-repeated element terminator (reversed [])) reader)
  (let next ((items reversed))
    (attempt terminator reader (lambda (_) (reverse items))
             (lambda () (next (cons (element reader) items))))))

(def ((ll1-separated element separator terminator (reversed [])) reader)
  (attempt terminator reader (lambda (_) (reverse reversed))
           (lambda ()
             ((ll1-repeated (ll1-begin separator element) terminator
                            (cons (element reader) reversed))
              reader))))

(def ((ll1* combine . parsers) reader)
  (apply combine
         (reverse! (foldl (lambda (parser results) (cons (parser reader) results)) [] parsers))))
(def (ll1-list . parsers) (apply ll1* list parsers))
(def (ll1-n-times (count : :fixnum) parser) (apply ll1-list (make-list count parser)))

(def (ll1-peek spec)
  (let (fits? (peeker spec))
    (lambda (reader) (let (c (peek reader)) (if (fits? c) c (unexpected reader spec))))))

(def (ll1-char spec) (let (check (ll1-peek spec)) (ll1-begin check take)))

(def (ll1-char? spec)
  (let (fits? (peeker spec)) (lambda (reader) (and (fits? (peek reader)) (take reader)))))

(def (ll1-char* spec)
  (let (fits? (peeker spec))
    (lambda (reader)
      (do ((chars [] (cons (take reader) chars)))
          ((let (c (peek reader)) (not (and (char? c) (fits? c))))
           (list->string (reverse! chars)))))))

(def (ll1-char+ spec) (let ((check (ll1-peek spec)) (run (ll1-char* spec))) (ll1-begin check run)))
(def (ll1-skip-char* spec) (let (run (ll1-char* spec)) (ll1-begin run ll1-empty)))
(def (ll1-n-chars count spec) (ll1* list->string (ll1-n-times count (ll1-char spec))))

(def ((ll1-string (text : :string)) reader)
  (string-for-each (lambda (c) (if (eq? (peek reader) c) (take reader) (unexpected reader text)))
                   text)
  text)

(def ll1-skip-space* (ll1-skip-char* char-strict-whitespace?))
(def ll1-eof (ll1-peek #!eof))
(def ll1-eolf? (ll1-peek eolf?))

(def (ll1-eol reader)
  (cond ((eq? ((ll1-char "\r\n") reader) #\newline) "\n")
        (((ll1-char? #\newline) reader) "\r\n")
        (else "\r")))

(def (ll1-eolf reader) (if (peekable-eof? reader) #!eof (ll1-eol reader)))
(def (ll1-line reader) ((ll1-char* (? (not eolf?))) reader))
(def (ll1-lines reader (line ll1-line)) ((ll1-repeated (ll1-begin0 line ll1-eolf) ll1-eof) reader))

(def (ll1-uint reader (base : :fixnum := 10))
  (string->number ((ll1-char+ (cut char-ascii-digit <> base)) reader) base))

(def (ll1-sint reader (base : :fixnum := 10))
  (if (eq? ((ll1-char? "+-") reader) #\-) (- (ll1-uint reader base)) (ll1-uint reader base)))

(def (ll1-n-digits count (base : :fixnum := 10))
  (ll1* (lambda (digits) (or (string->number digits base) 0))
        (ll1-n-chars count (cut char-ascii-digit <> base))))

(def (ll1-to-eof parser) (ll1-begin0 parser ll1-eof))
(def ll1-skip-space-to-eof (ll1-to-eof ll1-skip-space*))

;; Each of these parses all of its input. An error gets the description, and `where`.
(def (ll1/reader parser reader (description reader) (where 'll1/reader))
  (try ((ll1-to-eof parser) (PeekableStringReader reader))
       (catch (parse-error? failure)
         (raise (ParseError (error-message failure) where: where
                            irritants: [(error-irritants failure) ... in: description])))))

(def (ll1/port parser (port : :port) (description port) (where 'll1/port))
  (ll1/reader parser (open-buffered-string-reader port) description where))
(def (ll1/string parser (text : :string) (description text) (where 'll1/string))
  (ll1/reader parser (open-buffered-string-reader text) description where))

(def (ll1/file parser file (description file) (where 'll1/file))
  (let (port (open-input-file file))
    (unwind-protect (ll1/port parser port description where) (close-port port))))
(def (ll1/file-lines line file (description file) (where 'll1/file-lines))
  (ll1/file (cut ll1-lines <> line) file description where))
