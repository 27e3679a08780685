"""The kinds of values in random programs, and the R7RS expressions that make and use them."""

from enum import Enum, auto


class Kind(Enum):
    INTEGER = auto()
    FLONUM = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    LIST = auto()
    VECTOR = auto()
    FLONUMS = auto()  # a vector of them
    STRING = auto()
    BYTES = auto()
    RECORD = auto()
    ANY = auto()  # but a procedure
    PROCEDURE = auto()  # from a number to a number
    SERIES = auto()  # a list of numbers
    PAIR = auto()  # of numbers
    PAIRS = auto()  # a vector of those
    # Only in Gerbil.
    OBJECT = auto()
    MAYBE = auto()  # an object or #f
    VIEW = auto()


EDGES = [
    sign * (2**power + offset)
    for sign in (1, -1)
    for power in (8, 28, 30, 31, 48, 49, 53, 59, 60, 60, 60, 63)
    for offset in (-2, -1, 0, 1)
]
FLONUMS = """0.0 -0.0 1.0 -1.0 0.5 2.0 3.0 -2.5 0.1 7.25 1e-320 1e-200 1e-30 1e30 1e200 1e308 +inf.0
    -inf.0 +nan.0 9007199254740992.0 1152921504606846976.0""".split()
JUNK = ["'a", "#f", "#t", "#\\x", "(if #f #f)", "(eof-object)"]
KEYS = [
    [str(key) for key in range(-2, 12)],
    [str(key) for key in (-7, 0, 1, 2, 3, 5, 10, 255, 256, 2**28, 2**31, 2**60 - 1, 2**60)],
    [f"#\\{key}" for key in ("a", "b", "c", "d", "e", "x", "y", "z", "space", "x3bb")],
    "a b c d e f g h i j".split(),
    "0 1 2 3 a b 2.0 #t #f -1 () #\\x".split(),
]
PREDICATES = """number? exact-integer? integer? real? rational? pair? null? vector? string? symbol?
    boolean? char? procedure? bytevector? eof-object? ^? not""".split()

# After `$`, these letters stand for an expression of each kind; `Generator.word` has the others.
# `^` is the name of the program's record type.
HOLES = dict(zip("ifnblvwsyrapuqgomz", Kind, strict=True))
TEMPLATES = {
    Kind.INTEGER: """(+ $i $i)|(- $i $i)|(+ $i 1)|(- $i 1)|(- $i)|(* $i $e)|(* (tame $i) $i)
        |(* (remainder $i $e) (modulo $i $e))|(quotient $i $e)|(remainder $i $e)|(modulo $i $e)
        |(quotient $i $i)|(remainder $i $i)|(modulo $i $i)|(abs $i)|(min $i $i)|(max $i $e)
        |(+ $i $i $i)|(vector-length $v)|(string-length $s)|(length $l)|(^-count $r)
        |(bytevector-u8-ref $y $x)|(char->integer (string-ref $s $x))|(floor-quotient $i $e)
        |(let ((t $i)) (if ($c t $e) (+ t $e) (- t $e)))
        |(let ((t $i)) (if (<= $e t $e) (* t $e) (- t)))""",
    Kind.FLONUM: """(+ $f $f)|(- $f $f)|(* $f $f)|(/ $f $f)|(- $f)|(+ $f $i)|(- $i $f)|(abs $f)
        |(inexact $i)|(* $f 3)|(/ $f 2)|(vector-ref $w $x)|(^-size $r)|(sqrt (abs $f))|(floor $f)
        |(round $f)|(max $f $f)|(min $f $i)|(square $f)|(+ (* $f $f) $f)|(+ $n $f)
        |(- (* $f 0.5) (+ $n $f))|(+ (- $n $n) (- $n $f))|(* (vector-ref $w $x) $f)
        |(let ((t $w) (u $f)) (do ((j 0 (+ j 1)) (u u (+ u (vector-ref t j))))
          ((>= j (vector-length t)) u)))""",
    Kind.NUMBER: """$i|$f|(+ $n $n)|(- $n $n)|(* $n $e)|(* $f $n)|(/ $n $e)|(- $n)|(+ $n 1)
        |(* (tame $n) (tame $n))|(/ (tame $n) (tame $n))|(/ $i $f)|(abs $n)|(max $n $n)|($p $n)
        |($p $n)|(exact $f)|(quotient $n $e)|(modulo $e $n)|(apply + $n (list $n $n))|(round $n)
        |(let ((t $a)) (if (real? t) (+ t 1) $n))|(let ((t $n)) (if (exact? t) (* t 2) (/ t 2)))
        |(+ (dial) $n)|(parameterize ((dial $n)) $n)|(car $q)|(cdr $q)|(+ (car $q) (cdr $q))
        |(apply + $u)|(let ((t $u)) (if (pair? t) (+ (car t) 1) $n))|(list-ref (cons $n $u) $x)
        |(let ((t $q)) (let ((u (lambda () (car t)))) $E (set-car! t $n) (+ (u) 1)))
        |(let ((t $q)) (+ (car t) (begin $E (car t))))
        |(let ((t $w)) (+ (vector-ref t 0) (begin $E (vector-ref t 0))))
        |(let sum ((t $u) (u $n)) (if (null? t) u (sum (cdr t) (+ u (car t)))))""",
    Kind.BOOLEAN: """($c $i $i)|($c $i $e)|($c $n $n)|($c $f $f)|($c $f $i)|($c $n $e)
        |($c $e $i $i)|(let ((t $a)) ($t t))|(let ((t $a)) ($t t))
        |(let ((t $n)) ($t t))|(not $b)|(and $b $b)|(or $b $b)|(zero? $n)
        |(negative? $n)|(positive? $n)|(even? $i)|(eqv? $n $n)|(eqv? $i $e)|(equal? $a $a)
        |(eq? $a 'a)|(eq? $a '())|(inexact? $n)|(nan? $f)|(string<? $s $s)""",
    Kind.LIST: """(cons $a $l)|(list $a $n)|(reverse $l)|(map $p (list $n $n))|(cdr (cons $a $l))
        |(let ((t $l)) (if (pair? t) (cdr t) t))|(append (list $a) $l)|(vector->list $v)|$u
        |(vector->list $g)|(map cons $u $l)|(list-copy $l)|(string->list $s)""",
    Kind.SERIES: """(list $n $n $n)|(list $f $f)|(list $i $i $i)|(cons $n $u)|(cons $i $u)
        |(map $p $u)|(map $p $u)|(map + $u $u)|(reverse $u)|(append $u (list $n))|(list-copy $u)
        |(append (list $f) $u)|(vector->list $w)|(map car (vector->list $g))|(make-list $x $n)
        |(or (memv $n $u) '())|(or (member $n $u <) $u)|(list-tail (cons $n $u) 1)
        |(apply list $n $u)|((lambda t t) $n $n)""",
    Kind.PAIR: """(cons $i $i)|(cons $f $f)|(cons $n $n)|(vector-ref $g $x)|(car (list $q $q))
        |(or (assv $i (vector->list $g)) $q)|(or (assoc $n (list $q $q) =) $q)""",
    Kind.PAIRS: """(vector $q $q $q)|(make-vector 3 $q)|(list->vector (list $q $q $q))
        |(vector-map (lambda (t) (cons (cdr t) ($p (car t)))) $g)|(vector-copy $g)""",
    Kind.VECTOR: """(vector $a $a $a)|(make-vector (+ $x 2) $a)|(vector-map $p $w)
        |(vector $n $i $f $a)|(vector $i $i $i)|(vector-append $w (vector $a))""",
    Kind.FLONUMS: """(vector $f $f $f)|(make-vector 4 $f)|(vector-copy $w)|(vector-map + $w $w)
        |(let ((t (make-vector 3 0))) (do ((j 0 (+ j 1))) ((= j 3) t) (vector-set! t j $f)))
        |(list->vector (list $f $f $f))""",
    Kind.STRING: """(string-append $s "z")|(substring $s 0 $x)|(make-string $x #\\y)
        |(number->string (tame $i))""",
    Kind.BYTES: "(make-bytevector (+ $x 2) 7)|(bytevector 1 (modulo $i 256) 255)",
    Kind.RECORD: "(make-^ $i $f $a)",
    Kind.ANY: """$i|$f|$n|$b|$l|$v|$s|$r|(vector-ref $v $x)|(car (cons $a $a))|(^-extra $r)
        |(let ((t $l)) (if (null? t) 0 (car t)))|(or $b $a)|(and $b $a)|(string-ref $s $x)
        |(let ((t $a)) (cond ((pair? t) (car t)) ((^? t) (^-size t)) (($t t) t) (else $a)))
        |(let ((t (cons $a $n))) (when $b (set-car! t $a)) (car t))
        |(let ((t $v) (u $i)) (and ($c -1 u) ($c u (vector-length t)) (vector-ref t u)))
        |(let ((t $s) (u $i)) (and ($c u (string-length t)) (string-ref t u)))
        |$w|$q|(call-with-values (lambda () (values $q $w)) (lambda (t u) (if $b t u)))""",
    Kind.PROCEDURE: """(cadr (list $p $p))|(vector-ref (vector $p $p $p) $x)
        |(let ((t (vector $p $p $p))) (vector-set! t $x $p) (vector-ref t $x))
        |(let ((t $n)) (lambda (u) (set! t (+ t u)) t))|(let ((t $q)) (lambda (u) (+ u (car t))))
        |(let ((t $p) (u $p)) (lambda (j) (t (u j))))""",
}
EFFECTS = """(note $a)|(note $n)|(vector-set! $v $x $a)|(vector-set! $w $x $f)|(^-count-set! $r $i)
    |(^-size-set! $r $f)|(^-extra-set! $r $a)|(string-set! $s $x #\\x3bb)
    |(bytevector-u8-set! $y $x (modulo $i 258))|(for-each (lambda (t) (note ($p t))) (list $n $n))
    |(let ((t $l)) (when (pair? t) (set-car! t $a)))|(set-car! $q $n)|(set-cdr! $q $n)
    |(let ((t $u)) (when (pair? t) (set-car! t $n)))|(list-set! (cons $n $u) $x $n)
    |(let ((t $u)) (when (pair? t) (set-cdr! t (list $n))))|(vector-set! $g $x $q)
    |(let ((t $a)) (when (pair? t) (set-car! t $n)))|(vector-fill! $w $f)|(vector-fill! $v $a)
    |(let ((t $a)) (when (vector? t) (vector-set! t 0 'a)))|(vector-copy! $w 1 (vector $f 0))
    |(vector-for-each (lambda (t) (set-cdr! t ($p (car t)))) $g)|(apply set-car! $q (list $n))
    |(for-each vector-set! (list $w) (list $x) (list $f))|(note (vector-map $p $w))
    |(for-each (lambda (t u) (note (+ t u)) $E) $u $u)"""
FAULTS = """(error "stop" $a)|(raise $a)|(note (car $a))|(note (+ $a 1))|(note (^-size $a))
    |(note ($p))|(note (vector-ref $a $i))|(note (< $n $a))|(note (raise-continuable $n))"""
LEAVES = {
    Kind.BOOLEAN: "#t|#f",
    Kind.LIST: "'()|(list 1 2.5 'a)",
    Kind.VECTOR: "(vector 1 'a 2.5)|(make-vector 4 0)",
    Kind.FLONUMS: "(vector 1.5 1e-300 -0.0)|(make-vector 4 0.25)",
    Kind.STRING: '(string-copy "abc")|(string-copy "\\x3bb;xyz")',
    Kind.BYTES: "(bytevector 0 128 255)",
    Kind.RECORD: "(make-^ 1 2.0 'a)",
    Kind.PROCEDURE: "-|abs|+|values|inexact",
    Kind.SERIES: "'()|(list 1 2 3)|(list 0.5 -2.0)|(list 1 2.5 3)",
    Kind.PAIR: "(cons 1 2)|(cons 1.5 2.5)",
    Kind.PAIRS: "(make-vector 3 (cons 1 2))|(vector (cons 1 2.0) (cons 2 3.0) (cons 3 4.0))",
}
NUMBERS = [Kind.INTEGER, Kind.INTEGER, Kind.FLONUM, Kind.FLONUM, Kind.NUMBER, Kind.NUMBER]
DATA = [*NUMBERS * 2, *(kind for kind in TEMPLATES if kind != Kind.PROCEDURE)]
