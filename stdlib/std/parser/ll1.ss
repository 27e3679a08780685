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

;; Whether it ends a line, or the input.
(def (eolf? c) (char-eol? c))
;; Whether the reader is at its end.
(def (peekable-eof? reader) (eof-object? (peek reader)))

;; Consumes nothing, and gives void.
(def (ll1-empty reader) (void))

;; A parser that consumes nothing, and gives the value.
(def ((ll1-pure value) reader) value)

;; A parser that goes on with the one that `next` makes of the first result.
(def ((ll1-bind parser next) reader) ((next (parser reader)) reader))

;; As `ll1-pure`. Like the next two, it evaluates its operands on each use, so a grammar may recur.
(defrule (ll1-result value) (lambda (reader) value))

;; The parsers in turn, with the result of the last.
(defrule (ll1-begin parser ... last) (lambda (reader) (parser reader) ... (last reader)))

;; The parsers in turn, with the result of the first.
(defrule (ll1-begin0 first parser ...)
  (lambda (reader) (begin0 (first reader) (parser reader) ...)))

;; (ll1-case (spec parser) ... (spec => procedure) ... [(else parser)])
;; Chooses a parser by the next character.
(defrules ll1-case (else)
  ((_ (spec . body) ... (else . otherwise))
   (lambda (reader)
     (let (c (peek reader)) ((cond (((peeker spec) c) . body) ... (else . otherwise)) reader))))
  ((_ clause ...) (ll1-case clause ... (else unexpected))))

;; As `ll1-or`, for a list of parsers.
(def ((ll1-or/list parsers) reader)
  (match parsers
    ([] (unexpected reader))
    ([last] (last reader))
    ([first . rest] (attempt first reader identity (lambda () ((ll1-or/list rest) reader))))))

;; The first of the parsers that succeeds.
(def (ll1-or . parsers) (ll1-or/list parsers))

;; The list of the elements up to the terminator.
(def ((ll1-repeated element terminator (reversed [])) reader)
  (let next ((items reversed))
    (attempt terminator reader (lambda (_) (reverse items))
             (lambda () (next (cons (element reader) items))))))

;; The list of the elements up to the terminator, with separators between them.
(def ((ll1-separated element separator terminator (reversed [])) reader)
  (attempt terminator reader (lambda (_) (reverse reversed))
           (lambda ()
             ((ll1-repeated (ll1-begin separator element) terminator
                            (cons (element reader) reversed))
              reader))))

;; The parsers in turn, with what `combine` makes of their results.
(def ((ll1* combine . parsers) reader)
  (apply combine
         (reverse! (foldl (lambda (parser results) (cons (parser reader) results)) [] parsers))))

;; The parsers in turn, with the list of their results.
(def (ll1-list . parsers) (apply ll1* list parsers))

;; The list of so many results of the parser.
(def (ll1-n-times (count : :fixnum) (parser : :procedure))
  (apply ll1-list (make-list count parser)))

;; The next character, which must fit the spec, and is not consumed.
(def (ll1-peek spec)
  (let (fits? (peeker spec))
    (lambda (reader) (let (c (peek reader)) (if (fits? c) c (unexpected reader spec))))))

;; One character that fits the spec.
(def (ll1-char spec) (let (check (ll1-peek spec)) (ll1-begin check take)))

;; One character that fits the spec, or else #f.
(def (ll1-char? spec)
  (let (fits? (peeker spec)) (lambda (reader) (and (fits? (peek reader)) (take reader)))))

;; A string of any number of characters that fit the spec.
(def (ll1-char* spec)
  (let (fits? (peeker spec))
    (lambda (reader)
      (do ((chars [] (cons (take reader) chars)))
          ((let (c (peek reader)) (not (and (char? c) (fits? c))))
           (list->string (reverse! chars)))))))

;; A string of one or more characters that fit the spec.
(def (ll1-char+ spec) (let ((check (ll1-peek spec)) (run (ll1-char* spec))) (ll1-begin check run)))

;; Skips any number of characters that fit the spec.
(def (ll1-skip-char* spec) (let (run (ll1-char* spec)) (ll1-begin run ll1-empty)))

;; A string of so many characters that fit the spec.
(def (ll1-n-chars (count : :fixnum) spec) (ll1* list->string (ll1-n-times count (ll1-char spec))))

;; Exactly this text.
(def ((ll1-string (text : :string)) reader)
  (string-for-each (lambda (c) (if (eq? (peek reader) c) (take reader) (unexpected reader text)))
                   text)
  text)

;; (ll1-skip-space* reader)
;; Skips white space.
(def ll1-skip-space* (ll1-skip-char* char-strict-whitespace?))

;; (ll1-eof reader)
;; The end of the input.
(def ll1-eof (ll1-peek #!eof))

;; (ll1-eolf? reader)
;; The end of a line or of the input, which is not consumed.
(def ll1-eolf? (ll1-peek eolf?))

;; LF, CRLF or CR.
(def (ll1-eol reader)
  (cond ((eq? ((ll1-char "\r\n") reader) #\newline) "\n")
        (((ll1-char? #\newline) reader) "\r\n")
        (else "\r")))

;; The end of a line or of the input.
(def (ll1-eolf reader) (if (peekable-eof? reader) #!eof (ll1-eol reader)))

;; The text up to the end of the line.
(def (ll1-line reader) ((ll1-char* (? (not eolf?))) reader))

;; The list of what `line` gives for each line.
(def (ll1-lines reader (line ll1-line)) ((ll1-repeated (ll1-begin0 line ll1-eolf) ll1-eof) reader))

;; An integer without a sign.
(def (ll1-uint reader (base : :fixnum := 10))
  (string->number ((ll1-char+ (cut char-ascii-digit <> base)) reader) base))

;; An integer that may have a sign.
(def (ll1-sint reader (base : :fixnum := 10))
  (if (eq? ((ll1-char? "+-") reader) #\-) (- (ll1-uint reader base)) (ll1-uint reader base)))

;; An integer of exactly so many digits.
(def (ll1-n-digits (count : :fixnum) (base : :fixnum := 10))
  (ll1* (lambda (digits) (or (string->number digits base) 0))
        (ll1-n-chars count (cut char-ascii-digit <> base))))

;; The parser, after which the input must end.
(def (ll1-to-eof (parser : :procedure)) (ll1-begin0 parser ll1-eof))

;; (ll1-skip-space-to-eof reader)
;; Skips white space, after which the input must end.
(def ll1-skip-space-to-eof (ll1-to-eof ll1-skip-space*))

;; Parses all of a reader. An error gets the description, and `where`.
(def (ll1/reader (parser : :procedure) reader (description reader) (where 'll1/reader))
  (try ((ll1-to-eof parser) (PeekableStringReader reader))
       (catch (parse-error? failure)
         (raise (ParseError (error-message failure) where: where
                            irritants: [(error-irritants failure) ... in: description])))))

;; Parses all of a port.
(def (ll1/port (parser : :procedure) (port : :port) (description port) (where 'll1/port))
  (ll1/reader parser (open-buffered-string-reader port) description where))

;; Parses all of a string.
(def (ll1/string (parser : :procedure) (text : :string) (description text) (where 'll1/string))
  (ll1/reader parser (open-buffered-string-reader text) description where))

;; Parses all of a file.
(def (ll1/file (parser : :procedure) file (description file) (where 'll1/file))
  (let (port (open-input-file file))
    (unwind-protect (ll1/port parser port description where) (close-port port))))

;; Parses each line of a file.
(def (ll1/file-lines (line : :procedure) file (description file) (where 'll1/file-lines))
  (ll1/file (cut ll1-lines <> line) file description where))
