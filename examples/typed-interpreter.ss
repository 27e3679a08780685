;;; A small functional language. A checker turns its source into terms that carry their types, so
;;; the evaluator needs no tags and cannot get stuck: jird proves that of both.
(import :std/types :std/format)
(export main)

;;; Types, and proofs that two are the same

(define-data (Type a)
  (Int : (-> (Type integer)))
  (Bool : (-> (Type boolean)))
  (Listing : (forall (b) (-> (Type b) (Type (list-of b)))))
  (Arrow : (forall (b c) (-> (Type b) (Type c) (Type (-> b c))))))

(define-data (Equal a b) (Refl : (forall (c) (-> (Equal c c)))))

(sig same-type (forall (a b) (-> (Type a) (Type b) (Maybe (Equal a b)))))
(def (same-type one other)
  (cases one
    ((Int) (cases other ((Int) (Refl)) (else #f)))
    ((Bool) (cases other ((Bool) (Refl)) (else #f)))
    ((Listing x)
     (cases other
       ((Listing y) (let (proof (same-type x y)) (and proof (cases proof ((Refl) (Refl))))))
       (else #f)))
    ((Arrow from to)
     (cases other
       ((Arrow other-from other-to)
        (let ((left (same-type from other-from)) (right (same-type to other-to)))
          (and left right (cases left ((Refl) (cases right ((Refl) (Refl))))))))
       (else #f)))))

(sig type->string (forall (a) (-> (Type a) string)))
(def (type->string type)
  (cases type
    ((Int) "int")
    ((Bool) "bool")
    ((Listing item) (format "(list ~a)" (type->string item)))
    ((Arrow from to) (format "(-> ~a ~a)" (type->string from) (type->string to)))))

(sig value->string (forall (a) (-> (Type a) a string)))
(def (value->string type value)
  (cases type
    ((Int) (number->string value))
    ((Bool) (if value "true" "false"))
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
    ((Cons head tail) (cons (run head scope) (run tail scope)))
    ((Split subject if-empty if-not)
     (let (items (run subject scope))
       (if (null? items)
         (run if-empty scope)
         (run if-not (cons (cdr items) (cons (car items) scope))))))))

;;; The checker

(define-effect Reject (reject (-> string never)))

(define-type Source (mu s (or integer boolean symbol (list-of s))))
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
        (else (reject (format "~a is not defined" name)))))))

(sig check-type (-> Source Some-type ! Reject))
(def (check-type source)
  (match source
    ('int (Hidden (Int)))
    ('bool (Hidden (Bool)))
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
    ((? symbol?) (check-name source names))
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

(sig interpret (-> Source string))
(def (interpret source)
  (handle (handler Reject ((reject why) k (string-append "rejected: " why)))
    (cases (check source (Outermost))
      ((Typed type term)
       (format "~a : ~a" (value->string type (run term [])) (type->string type))))))

(sig programs (list-of Source))
(def programs
  '((let factorial (rec self n int int (if (= n 0) 1 (* n (self (- n 1))))) (factorial 25))
    (let up-to (rec self n int (list int) (if (< n 1) (empty int) (cons n (self (- n 1)))))
      (let each (fn f (-> int bool)
                    (rec self items (list int) (list bool)
                         (split items (empty bool) x more (cons (f x) (self more)))))
        (each (< 2) (up-to 4))))
    (fn f (-> int int) (fn x int (f (f x))))
    (if 1 2 3)
    (+ 1 2 3)
    (cons 1 (empty bool))
    (let x 1 y)))

(sig main (-> void))
(def (main) (for-each (lambda (source) (displayln (interpret source))) programs))
