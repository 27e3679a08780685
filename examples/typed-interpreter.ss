;;; A small functional language. A checker turns its source into terms that carry their types, so
;;; the evaluator needs no tags and cannot get stuck, and the optimizer cannot change a type: jird
;;; proves that of all three. It runs the files that it is given, or else some samples.
(import :std/types :std/format :std/iter)
(export main)

;;; Types, and proofs that two are the same

(define-data (Type a)
  (Int : (-> (Type integer)))
  (Bool : (-> (Type boolean)))
  (Text : (-> (Type string)))
  (Both : (forall (b c) (-> (Type b) (Type c) (Type (pair b c)))))
  (Listing : (forall (b) (-> (Type b) (Type (list-of b)))))
  (Arrow : (forall (b c) (-> (Type b) (Type c) (Type (-> b c))))))

(define-data (Equal a b) (Refl : (forall (c) (-> (Equal c c)))))

(sig same-type (forall (a b) (-> (Type a) (Type b) (Maybe (Equal a b)))))
(def (same-type one other)
  (cases one
    ((Int) (cases other ((Int) (Refl)) (else #f)))
    ((Bool) (cases other ((Bool) (Refl)) (else #f)))
    ((Text) (cases other ((Text) (Refl)) (else #f)))
    ((Listing x)
     (cases other
       ((Listing y) (let (proof (same-type x y)) (and proof (cases proof ((Refl) (Refl))))))
       (else #f)))
    ((Both left right)
     (cases other
       ((Both other-left other-right)
        (alet ((one (same-type left other-left)) (two (same-type right other-right)))
          (cases one ((Refl) (cases two ((Refl) (Refl)))))))
       (else #f)))
    ((Arrow from to)
     (cases other
       ((Arrow other-from other-to)
        (alet ((one (same-type from other-from)) (two (same-type to other-to)))
          (cases one ((Refl) (cases two ((Refl) (Refl)))))))
       (else #f)))))

(sig type->string (forall (a) (-> (Type a) string)))
(def (type->string type)
  (cases type
    ((Int) "int")
    ((Bool) "bool")
    ((Text) "text")
    ((Both left right) (format "(pair ~a ~a)" (type->string left) (type->string right)))
    ((Listing item) (format "(list ~a)" (type->string item)))
    ((Arrow from to) (format "(-> ~a ~a)" (type->string from) (type->string to)))))

(sig value->string (forall (a) (-> (Type a) a string)))
(def (value->string type value)
  (cases type
    ((Int) (number->string value))
    ((Bool) (if value "true" "false"))
    ((Text) (format "~s" value))
    ((Both left right)
     (format "(~a, ~a)" (value->string left (car value)) (value->string right (cdr value))))
    ((Listing item)
     (format "[~a]" (string-join (map (lambda (x) (value->string item x)) value) ", ")))
    ((Arrow from to) "a function")))

;;; Terms. `env` is the type of the values in scope: nested pairs, the innermost first.

(define-data (Place env a)
  (Here : (forall (b outer) (-> (Place (pair b outer) b))))
  (There : (forall (b c outer) (-> (Place outer b) (Place (pair c outer) b)))))

(define-data (Term env a)
  (Constant a)
  (Variable (Place env a))
  (If (Term env boolean) (Term env a) (Term env a))
  (Apply : (forall (b) (-> (Term env (-> b a)) (Term env b) (Term env a))))
  (Let : (forall (b) (-> (Term env b) (Term (pair b env) a) (Term env a))))
  (Function : (forall (b c) (-> (Term (pair b env) c) (Term env (-> b c)))))
  (Recursive : (forall (b c) (-> (Term (pair b (pair (-> b c) env)) c) (Term env (-> b c)))))
  (Join : (forall (b c) (-> (Term env b) (Term env c) (Term env (pair b c)))))
  (Cons : (forall (b) (-> (Term env b) (Term env (list-of b)) (Term env (list-of b)))))
  (Split : (forall (b) (-> (Term env (list-of b))
                           (Term env a)
                           (Term (pair (list-of b) (pair b env)) a)
                           (Term env a)))))

(sig fetch (forall (env a) (-> (Place env a) env a)))
(def (fetch place scope)
  (cases place
    ((Here) (car scope))
    ((There outer) (fetch outer (cdr scope)))))

(sig run (forall (env a) (-> (Term env a) env a)))
(def (run term scope)
  (cases term
    ((Constant value) value)
    ((Variable place) (fetch place scope))
    ((If test yes no) (run (if (run test scope) yes no) scope))
    ((Apply function argument) ((run function scope) (run argument scope)))
    ((Let value body) (run body (cons (run value scope) scope)))
    ((Function body) (lambda (x) (run body (cons x scope))))
    ((Recursive body) (lambda (x) (run body (cons x (cons (run term scope) scope)))))
    ((Join left right) (cons (run left scope) (run right scope)))
    ((Cons head tail) (cons (run head scope) (run tail scope)))
    ((Split subject if-empty if-not)
     (let (items (run subject scope))
       (if (null? items)
         (run if-empty scope)
         (run if-not (cons (cdr items) (cons (car items) scope))))))))

;;; The optimizer. It puts constants in place of their variables, and computes what it then can.

(define-data (Option a) (None) (Some a))

;; What is known of the values in scope.
(define-data (Known env)
  (Nothing)
  (Inner : (forall (b outer) (-> (Option b) (Known outer) (Known (pair b outer))))))

(sig recall (forall (env a) (-> (Place env a) (Known env) (Option a))))
(def (recall place known)
  (cases known
    ((Nothing) (None))
    ((Inner value outer) (cases place ((Here) value) ((There further) (recall further outer))))))

(sig constant-in (forall (env a) (-> (Term env a) (Option a))))
(def (constant-in term) (cases term ((Constant value) (Some value)) (else (None))))

;; Computes a term of two parts if both are constants, and else builds it again.
(sig combine
  (forall (env a b c)
    (-> (-> a b c) (-> (Term env a) (Term env b) (Term env c)) (Term env a) (Term env b)
        (Term env c))))
(def (combine compute build one other)
  (cases one
    ((Constant x) (cases other ((Constant y) (Constant (compute x y))) (else (build one other))))
    (else (build one other))))

;; Only built-in functions are constants, and they all return.
(sig simplify (forall (env a) (-> (Term env a) (Known env) (Term env a))))
(def (simplify term known)
  (cases term
    ((Constant value) term)
    ((Variable place) (cases (recall place known) ((Some value) (Constant value)) ((None) term)))
    ((If test yes no)
     (let (test (simplify test known))
       (cases test
         ((Constant holds?) (simplify (if holds? yes no) known))
         (else (If test (simplify yes known) (simplify no known))))))
    ((Apply function argument)
     (combine (lambda (f x) (f x)) Apply (simplify function known) (simplify argument known)))
    ((Let value body)
     (let* ((value (simplify value known))
            (body (simplify body (Inner (constant-in value) known))))
       (cases body
         ((Constant result) (if (Constant? value) (Constant result) (Let value body)))
         (else (Let value body)))))
    ((Function body) (Function (simplify body (Inner (None) known))))
    ((Recursive body) (Recursive (simplify body (Inner (None) (Inner (None) known)))))
    ((Join left right) (combine cons Join (simplify left known) (simplify right known)))
    ((Cons head tail) (combine cons Cons (simplify head known) (simplify tail known)))
    ((Split subject if-empty if-not)
     (Split (simplify subject known)
            (simplify if-empty known)
            (simplify if-not (Inner (None) (Inner (None) known)))))))

(sig size (forall (env a) (-> (Term env a) integer)))
(def (size term)
  (+ 1 (cases term
         ((If test yes no) (+ (size test) (size yes) (size no)))
         ((Apply function argument) (+ (size function) (size argument)))
         ((Let value body) (+ (size value) (size body)))
         ((Function body) (size body))
         ((Recursive body) (size body))
         ((Join left right) (+ (size left) (size right)))
         ((Cons head tail) (+ (size head) (size tail)))
         ((Split subject if-empty if-not) (+ (size subject) (size if-empty) (size if-not)))
         (else 0))))

;;; The checker

(define-effect Reject (reject (-> string never)))

(define-type Source (mu s (or integer boolean string symbol (list-of s))))
(define-data Some-type (Hidden : (forall (a) (-> (Type a) Some-type))))
(define-data (Checked env) (Typed : (forall (a) (-> (Type a) (Term env a) (Checked env)))))

(define-data (Names env)
  (Outermost : (-> (Names null)))
  (Named : (forall (a outer) (-> symbol (Type a) (Names outer) (Names (pair a outer))))))

(define-data (Found env) (At : (forall (a) (-> (Type a) (Place env a) (Found env)))))

(sig look-up (forall (env) (-> symbol (Names env) (Maybe (Found env)))))
(def (look-up name names)
  (cases names
    ((Outermost) #f)
    ((Named other type outer)
     (if (eq? name other)
       (At type (Here))
       (let (found (look-up name outer))
         (and found (cases found ((At type place) (At type (There place))))))))))

(sig operator (forall (env a) (-> (Type a) (-> integer integer a) (Checked env))))
(def (operator result f)
  (Typed (Arrow (Int) (Arrow (Int) result)) (Constant (lambda (x) (lambda (y) (f x y))))))

(sig check-name (forall (env) (-> symbol (Names env) (Checked env) ! Reject)))
(def (check-name name names)
  (let (found (look-up name names))
    (if found
      (cases found ((At type place) (Typed type (Variable place))))
      (case name
        ((+) (operator (Int) +))
        ((-) (operator (Int) -))
        ((*) (operator (Int) *))
        ((<) (operator (Bool) <))
        ((=) (operator (Bool) =))
        ((not) (Typed (Arrow (Bool) (Bool)) (Constant not)))
        ((digits) (Typed (Arrow (Int) (Text)) (Constant number->string)))
        ((length) (Typed (Arrow (Text) (Int)) (Constant string-length)))
        ((++) (Typed (Arrow (Text) (Arrow (Text) (Text)))
                     (Constant (lambda (x) (lambda (y) (string-append x y))))))
        (else (reject (format "~a is not defined" name)))))))

(sig check-type (-> Source Some-type ! Reject))
(def (check-type source)
  (match source
    ('int (Hidden (Int)))
    ('bool (Hidden (Bool)))
    ('text (Hidden (Text)))
    (['pair left right]
     (cases (check-type left)
       ((Hidden left) (cases (check-type right) ((Hidden right) (Hidden (Both left right)))))))
    (['list item] (cases (check-type item) ((Hidden item) (Hidden (Listing item)))))
    (['-> from to]
     (cases (check-type from)
       ((Hidden from) (cases (check-type to) ((Hidden to) (Hidden (Arrow from to)))))))
    (_ (reject (format "~s is not a type" source)))))

(sig expect (forall (env a) (-> (Type a) Source (Names env) (Term env a) ! Reject)))
(def (expect wanted source names)
  (cases (check source names)
    ((Typed type term)
     (let (proof (same-type type wanted))
       (unless proof
         (reject (format "~s is ~a, not ~a" source (type->string type) (type->string wanted))))
       (cases proof ((Refl) term))))))

(sig check-call
  (forall (env) (-> (Checked env) (list-of Source) (Names env) (Checked env) ! Reject)))
(def (check-call callee arguments names)
  (if (null? arguments)
    callee
    (cases callee
      ((Typed type term)
       (cases type
         ((Arrow from to)
          (check-call (Typed to (Apply term (expect from (car arguments) names)))
                      (cdr arguments)
                      names))
         (else (reject (format "~a takes no argument" (type->string type)))))))))

(sig check (forall (env) (-> Source (Names env) (Checked env) ! Reject)))
(def (check source names)
  (match source
    ((? number?) (Typed (Int) (Constant source)))
    ((? boolean?) (Typed (Bool) (Constant source)))
    ((? string?) (Typed (Text) (Constant source)))
    ((? symbol?) (check-name source names))
    (['pair left right]
     (cases (check left names)
       ((Typed one left)
        (cases (check right names) ((Typed two right) (Typed (Both one two) (Join left right)))))))
    ([(and side (or 'left 'right)) subject]
     (cases (check subject names)
       ((Typed whole subject)
        (cases whole
          ((Both one two)
           (if (eq? side 'left)
             (Typed one (Apply (Constant car) subject))
             (Typed two (Apply (Constant cdr) subject))))
          (else (reject (format "~a is not a pair" (type->string whole))))))))
    (['if test yes no]
     (cases (check yes names)
       ((Typed type yes) (Typed type (If (expect (Bool) test names) yes (expect type no names))))))
    (['let (? symbol? name) value body]
     (cases (check value names)
       ((Typed bound value)
        (cases (check body (Named name bound names))
          ((Typed type body) (Typed type (Let value body)))))))
    (['fn (? symbol? name) from body]
     (cases (check-type from)
       ((Hidden from)
        (cases (check body (Named name from names))
          ((Typed to body) (Typed (Arrow from to) (Function body)))))))
    (['rec (? symbol? self) (? symbol? name) from to body]
     (cases (check-type from)
       ((Hidden from)
        (cases (check-type to)
          ((Hidden to)
           (let (type (Arrow from to))
             (Typed type
                    (Recursive (expect to body (Named name from (Named self type names)))))))))))
    (['empty item]
     (cases (check-type item) ((Hidden item) (Typed (Listing item) (Constant [])))))
    (['cons head tail]
     (cases (check head names)
       ((Typed item head) (Typed (Listing item) (Cons head (expect (Listing item) tail names))))))
    (['split subject if-empty (? symbol? head) (? symbol? tail) if-not]
     (cases (check subject names)
       ((Typed whole subject)
        (cases whole
          ((Listing item)
           (cases (check if-empty names)
             ((Typed type if-empty)
              (let (inner (Named tail whole (Named head item names)))
                (Typed type (Split subject if-empty (expect type if-not inner)))))))
          (else (reject (format "~a cannot be split" (type->string whole))))))))
    ([callee . arguments] (check-call (check callee names) arguments names))
    (_ (reject "() is not an expression"))))

;;; Programs, whose definitions are in scope for the forms after them

;; The names that are defined so far, with values whose types match.
(define-type Session (exists (env) (pair (Names env) env)))

(sig evaluate (forall (env a) (-> string (Type a) (Term env a) env a)))
(def (evaluate title type term scope)
  (let* ((simpler (simplify term (Nothing)))
         (value (run simpler scope)))
    (printf "~a~a : ~a" title (value->string type value) (type->string type))
    (when (< (size simpler) (size term))
      (printf ", of size ~a instead of ~a" (size simpler) (size term)))
    (newline)
    value))

(sig execute (-> Source Session Session))
(def (execute form session)
  (handle (handler Reject ((reject why) k (displayln "rejected: " why) session))
    (unpack ((env) state session)
      (with ([names . scope] state)
        (match form
          (['define (? symbol? name) source]
           (cases (check source names)
             ((Typed type term)
              (define! name type (evaluate (format "~a = " name) type term scope) names scope))))
          (_ (cases (check form names)
               ((Typed type term) (evaluate "" type term scope) session))))))))

(sig define! (forall (env a) (-> symbol (Type a) a (Names env) env Session)))
(def (define! name type value names scope)
  (pack ((pair a env)) (cons (Named name type names) (cons value scope))))

(sig execute-all (-> (list-of Source) Session))
(def (execute-all forms) (foldl execute (the Session (pack (null) (cons (Outermost) []))) forms))

(sig as-source (-> any Source))
(def (as-source datum)
  (cond ((list? datum) (map as-source datum))
        ((or (exact-integer? datum) (boolean? datum) (string? datum) (symbol? datum)) datum)
        (else (error "this is no part of the language" datum))))

(sig samples (list-of Source))
(def samples
  '((define factorial (rec self n int int (if (= n 0) 1 (* n (self (- n 1))))))
    (factorial 25)
    (define up-to (rec self n int (list int) (if (< n 1) (empty int) (cons n (self (- n 1))))))
    (define each (fn f (-> int text)
                     (rec self items (list int) (list text)
                          (split items (empty text) x more (cons (f x) (self more))))))
    (each (fn n int (++ "#" (digits n))) (up-to 4))
    (define swap (fn p (pair int text) (pair (right p) (left p))))
    (swap (pair (length "four") "four"))
    (let day (* 24 (* 60 60)) (if (< day 1000) (factorial day) (* 7 day)))
    (if 1 2 3)
    (+ 1 2 3)
    (cons 1 (empty bool))
    (left swap)
    (let x 1 y)))

(sig main (-> (rest string) void))
(def (main . paths)
  (when (null? paths) (execute-all samples))
  (for (path paths)
    (execute-all (map as-source (call-with-input-file path read-all)))))
