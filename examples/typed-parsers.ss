;;; Parser combinators with static types, and three parsers made of them: a calculator, JSON, and a
;;; language of queries on JSON. Given a query and a file, it prints what the query finds there.
(import :std/types :std/format :std/iter :std/sort
        (only-in :std/misc/ports read-file-string)
        (only-in :std/srfi/1 append-map delete-duplicates))
(export main)

;;; The library

(define-type Input (record text: string at: integer))

;; A failure says how far the parser got, and what it could have used there.
(define-data (Reply a) (Parsed a Input) (Failed integer (list-of string)))
(define-type (Parser a) (-> Input (Reply a)))

(sig yielding (forall (a) (-> a (Parser a))))
(def (yielding x) (lambda (input) (Parsed x input)))

(sig then (forall (a b) (-> (Parser a) (-> a (Parser b)) (Parser b))))
(def (then parser next)
  (lambda (input)
    (cases (parser input)
      ((Parsed x more) ((next x) more))
      ((Failed at wanted) (Failed at wanted)))))

;; Runs the parsers in turn, and yields the result. It builds them only when it is given input, so
;; a grammar may be recursive.
(defrules sequence ()
  ((_ () result) (yielding result))
  ((_ ((name parser) step ...) result)
   (lambda (input) ((then parser (lambda (name) (sequence (step ...) result))) input))))

;; Tries the other only if the one fails without using input.
(sig either (forall (a) (-> (Parser a) (Parser a) (Parser a))))
(def (either one other)
  (lambda (input)
    (let (reply (one input))
      (cases reply
        ((Failed at wanted)
         (if (> at (row-select input at:))
           reply
           (let (second (other input))
             (cases second
               ((Failed later also) (if (= later at) (Failed at (append wanted also)) second))
               (else second)))))
        (else reply)))))

(sig one-of (forall (a) (-> (Parser a) (rest (Parser a)) (Parser a))))
(def (one-of parser . others) (foldl (lambda (next so-far) (either so-far next)) parser others))

(sig called (forall (a) (-> string (Parser a) (Parser a))))
(def (called name parser)
  (lambda (input)
    (let (reply (parser input))
      (cases reply
        ((Failed at wanted) (if (= at (row-select input at:)) (Failed at [name]) reply))
        (else reply)))))

(sig satisfying (-> string (-> char any) (Parser char)))
(def (satisfying name ok?)
  (lambda (input)
    (let ((text (row-select input text:)) (at (row-select input at:)))
      (if (and (< at (string-length text)) (ok? (string-ref text at)))
        (Parsed (string-ref text at) (record text: text at: (+ at 1)))
        (Failed at [name])))))

(sig the-end (Parser void))
(def (the-end input)
  (let (at (row-select input at:))
    (if (= at (string-length (row-select input text:)))
      (Parsed (void) input)
      (Failed at ["the end"]))))

(sig literal (-> char (Parser char)))
(def (literal c) (satisfying (format "`~a`" c) (cut char=? c <>)))

(sig many (forall (a) (-> (Parser a) (Parser (list-of a)))))
(def (many parser) (either (several parser) (yielding [])))

(sig several (forall (a) (-> (Parser a) (Parser (list-of a)))))
(def (several parser) (sequence ((x parser) (more (many parser))) (cons x more)))

(sig optional (forall (a) (-> (Parser a) (Parser (Maybe a)))))
(def (optional parser) (either parser (yielding #f)))

(sig spaces (Parser any))
(def (spaces input) ((many (satisfying "a space" char-whitespace?)) input))

(sig token (forall (a) (-> (Parser a) (Parser a))))
(def (token parser) (sequence ((x parser) (_ spaces)) x))

(sig sign (-> char (Parser char)))
(def (sign c) (token (literal c)))

(sig word (forall (a) (-> string a (Parser a))))
(def (word text meaning)
  (token (foldr (lambda (c rest) (then (literal c) (lambda (_) rest)))
                (yielding meaning)
                (string->list text))))

;; Any number of items with commas between them, in brackets.
(sig listed (forall (a) (-> char (Parser a) char (Parser (list-of a)))))
(def (listed open item close)
  (sig later (Parser a))
  (def later (sequence ((_ (sign #\,)) (x item)) x))
  (sig items (Parser (list-of a)))
  (def items (sequence ((x item) (more (many later))) (cons x more)))
  (sequence ((_ (sign open)) (all (either items (yielding []))) (_ (sign close))) all))

;; Operands with operators between them, combined from the left.
(sig chain (forall (a) (-> (Parser a) (Parser (-> a a a)) (Parser a))))
(def (chain operand operator)
  (sig after (-> a (Parser a)))
  (def (after left)
    (either (then (sequence ((combine operator) (right operand)) (combine left right)) after)
            (yielding left)))
  (then operand after))

(sig whole-number (Parser integer))
(def (whole-number input)
  (sig add-digit (-> char integer integer))
  (def (add-digit c so-far) (+ (* 10 so-far) (or (digit-value c) 0)))
  ((token (sequence ((minus (optional (literal #\-)))
                     (digits (several (satisfying "a digit" char-numeric?))))
            (* (if minus -1 1) (foldl add-digit 0 digits))))
   input))

(sig position (-> string integer string))
(def (position text at)
  (let* ((before (substring text 0 at))
         (line-start (+ 1 (or (string-rindex before #\newline) -1)))
         (breaks (for/fold (count 0) (c before when (char=? c #\newline)) (+ count 1))))
    (format "~a:~a" (+ breaks 1) (+ (- at line-start) 1))))

(sig parse (forall (a) (-> (Parser a) string (variant value: a mistake: string))))
(def (parse parser text)
  (cases ((sequence ((_ spaces) (x parser) (_ the-end)) x) (record text: text at: 0))
    ((Parsed x more) (variant value: x))
    ((Failed at wanted)
     (variant mistake: (format "~a: expected ~a" (position text at)
                               (string-join (sort (delete-duplicates wanted) string<?) " or "))))))

;;; A calculator

(define-type Operator (-> real real real))

(sig factor (Parser real))
(def (factor input)
  ((either (called "a number" whole-number)
           (sequence ((_ (sign #\()) (n sum) (_ (sign #\)))) n))
   input))

(sig product (Parser real))
(def (product input)
  ((chain factor (the (Parser Operator) (either (word "*" *) (word "/" /)))) input))

(sig sum (Parser real))
(def (sum input)
  ((chain product (the (Parser Operator) (either (word "+" +) (word "-" -)))) input))

;;; JSON, with whole numbers only

(define-data Json
  (Null)
  (Truth boolean)
  (Whole integer)
  (Text string)
  (Array (list-of Json))
  (Object (list-of (record key: string value: Json))))

(sig quoted (Parser string))
(def (quoted input)
  (sig letter (Parser char))
  (def letter
    (either (sequence ((_ (literal #\\)) (c (either (literal #\") (literal #\\)))) c)
            (satisfying "a character" (lambda (c) (not (char=? c #\"))))))
  ((token (sequence ((_ (literal #\")) (letters (many letter)) (_ (literal #\")))
            (list->string letters)))
   input))

(sig json (Parser Json))
(def (json input)
  (sig entry (Parser (record key: string value: Json)))
  (def entry (sequence ((key quoted) (_ (sign #\:)) (value json)) (record key: key value: value)))
  ((called "a value"
           (one-of (word "null" (Null))
                   (word "true" (Truth #t))
                   (word "false" (Truth #f))
                   (sequence ((n whole-number)) (Whole n))
                   (sequence ((text quoted)) (Text text))
                   (sequence ((items (listed #\[ json #\]))) (Array items))
                   (sequence ((entries (listed #\{ entry #\}))) (Object entries))))
   input))

;;; Printing

(define-typeclass (Show a) (show (-> a string)))
(define-instance (Show real) (def (show n) (number->string n)))
(define-instance (Show string) (def (show text) (format "~s" text)))

(define-instance (forall (a) (=> (Show a) (Show (list-of a))))
  (def (show items) (string-join (map show items) ",")))

(define-instance (forall (a) (=> (Show a) (Show (record key: string value: a))))
  (def (show entry)
    (string-append (show (row-select entry key:)) ":" (show (row-select entry value:)))))

(define-instance (Show Json)
  (def (show value)
    (cases value
      ((Null) "null")
      ((Truth yes?) (if yes? "true" "false"))
      ((Whole n) (show n))
      ((Text text) (show text))
      ((Array items) (format "[~a]" (show items)))
      ((Object entries) (format "{~a}" (show entries))))))

;;; Queries. Each turns one value into any number of values.

(define-data Query
  (Itself)
  (Field string)
  (Index integer)
  (Each)
  (Literal Json)
  (Piped Query Query)
  (Beside Query Query)
  (Compared (-> Json Json boolean) Query Query)
  (Gathered Query)
  (Called string (Maybe Query)))

(sig identifier (Parser string))
(def (identifier input)
  ((token (sequence ((letters (several (satisfying "a letter" char-alphabetic?))))
            (list->string letters)))
   input))

;; As in `.name`, `.[2]` and `.items[].name`.
(sig path (Parser Query))
(def (path input)
  (sig field (Parser Query))
  (def field (sequence ((name (either identifier quoted))) (Field name)))
  (sig subscript (Parser Query))
  (def subscript
    (sequence ((_ (sign #\[)) (index (optional whole-number)) (_ (sign #\])))
      (if index (Index index) (Each))))
  (sig step (Parser Query))
  (def step (either subscript (sequence ((_ (literal #\.)) (next field)) next)))
  ((sequence ((_ (sign #\.)) (start (either field (yielding (Itself)))) (steps (many step)))
     (foldl (lambda (next so-far) (Piped so-far next)) start steps))
   input))

(sig enclosed (-> char char (Parser Query)))
(def (enclosed open close) (sequence ((_ (sign open)) (inner query) (_ (sign close))) inner))

(sig term (Parser Query))
(def (term input)
  ((called "a query"
           (one-of path
                   (enclosed #\( #\))
                   (sequence ((inner (enclosed #\[ #\]))) (Gathered inner))
                   (sequence ((n whole-number)) (Literal (Whole n)))
                   (sequence ((text quoted)) (Literal (Text text)))
                   (sequence ((name identifier) (argument (optional (enclosed #\( #\)))))
                     (Called name argument))))
   input))

(sig precedes? (-> Json Json boolean))
(def (precedes? one other)
  (cases one
    ((Whole x) (cases other ((Whole y) (< x y)) (else #f)))
    ((Text x) (cases other ((Text y) (string<? x y)) (else #f)))
    (else #f)))

(sig query (Parser Query))
(def (query input)
  (sig comparing (-> string (-> Json Json boolean) (Parser (-> Query Query Query))))
  (def (comparing sign holds?) (word sign (cut Compared holds? <> <>)))
  (def comparison
    (chain term (one-of (comparing "==" equal?)
                        (comparing "<" precedes?)
                        (comparing ">" (lambda (x y) (precedes? y x))))))
  ((chain (chain comparison (word "," Beside)) (word "|" Piped)) input))

(define-effect Misfit (misfit (-> string Json never)))

(sig parts (-> Json (list-of Json) ! Misfit))
(def (parts value)
  (cases value
    ((Array items) items)
    ((Object entries) (for/collect (entry entries) (row-select entry value:)))
    (else (misfit "an array or an object" value))))

(sig apply-function (-> string (Maybe Query) Json (list-of Json) ! Misfit))
(def (apply-function name argument value)
  (def (of x) (select (or argument (Itself)) x))
  (def (key x) (match (of x) ([first . _] first) (_ (Null))))
  (def (amount x) (cases (key x) ((Whole n) n) (else (misfit "a number" x))))
  (match name
    ("length" [(Whole (length (parts value)))])
    ("sum" [(Whole (apply + (map amount (parts value))))])
    ("map" [(Array (append-map of (parts value)))])
    ("sort" [(Array (sort (parts value) (lambda (x y) (precedes? (key x) (key y)))))])
    ("select" (if (member (Truth #t) (of value)) [value] []))
    (_ (misfit "the name of a function" (Text name)))))

(sig select (-> Query Json (list-of Json) ! Misfit))
(def (select query value)
  (cases query
    ((Itself) [value])
    ((Field name)
     (cases value
       ((Object entries)
        (let (entry (find (lambda (entry) (string=? (row-select entry key:) name)) entries))
          [(if entry (row-select entry value:) (Null))]))
       (else (misfit "an object" value))))
    ((Index index)
     (let* ((items (parts value))
            (at (if (< index 0) (+ index (length items)) index)))
       [(if (< -1 at (length items)) (list-ref items at) (Null))]))
    ((Each) (parts value))
    ((Literal constant) [constant])
    ((Piped first next) (append-map (cut select next <>) (select first value)))
    ((Beside one other) (append (select one value) (select other value)))
    ((Compared holds? one other)
     (concatenate (for/collect (x (select one value))
                    (for/collect (y (select other value)) (Truth (holds? x y))))))
    ((Gathered inner) [(Array (select inner value))])
    ((Called name argument) (apply-function name argument value))))

(sig answer (-> string string string))
(def (answer question document)
  (cases (parse query question)
    ((mistake: why) (string-append "in the query, " why))
    ((value: parsed)
     (cases (parse json document)
       ((mistake: why) (string-append "in the document, " why))
       ((value: value)
        (handle (handler Misfit ((misfit wanted x) k (format "~a is not ~a" (show x) wanted)))
          (show (select parsed value))))))))

;;; Samples

(sig demonstrate (forall (a) (=> (Show a) (-> (Parser a) (list-of string) void))))
(def (demonstrate parser texts)
  (for-each (lambda (text)
              (displayln text "  =>  "
                         (cases (parse parser text) ((value: x) (show x)) ((mistake: why) why))))
            texts))

(sig shop string)
(def shop "{\"town\": \"Ely\",
            \"stock\": [{\"item\": \"tea\", \"price\": 3}, {\"item\": \"cake\", \"price\": 5},
                        {\"item\": \"bun\", \"price\": 2}]}")

(sig main (-> (rest string) void))
(def (main . arguments)
  (match arguments
    ([question file] (displayln (answer question (read-file-string file))))
    (_ (demonstrate sum ["2 * (3 + 18)" "1 - 2 - 3 / 4" "2 * (3 +" "7 7"])
       (demonstrate json ["{\"a\": [1, -2, null], \"b\\\"\": {\"c\": true}}" "[1, ]" "{\"a\" 1}"])
       (for (question [".town, .stock[-1].item"
                       "[.stock[] | select(.price > 2) | .item]"
                       ".stock | sort(.price) | map(.item), sum(.price)"
                       ".town[0]"
                       ".stock | | length"])
         (displayln question "  =>  " (answer question shop))))))
