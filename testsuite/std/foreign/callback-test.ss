(import :std/foreign :std/test)
(export callback-test)

(begin-ffi (set-action! twice finished sort-bytes! call-function each-byte! greet
            triple function-pointer)
  (define action #f)
  (define (set-action! procedure) (set! action procedure))
  (c-define (act n) (int) int "act" "static" (action n))
  (c-define (triple n) (int) int "triple" "" (* 3 n))
  (c-define (compare order a b) (scheme-object int int) int "compare" "static" (order a b))
  (c-define (greeting name #!optional (weight 0.)) (UTF-8-string double) UTF-8-string "greeting" ""
    (string-append "hello " name " " (number->string weight)))
  (c-declare #<<END
static int finishes;
static int twice(int n) { n = act(act(n)); ++finishes; return n; }

static ___SCMOBJ order;
static int by_order(const void* a, const void* b) { return compare(order, *(___U8*)a, *(___U8*)b); }
END
  )
  (define-c-lambda twice (int) int)
  (define-c-lambda finished () int "___return(finishes);")
  (define-c-lambda sort-bytes! (scheme-object scheme-object) scheme-object
    "order = ___arg2; qsort(U8_DATA(___arg1), U8_LEN(___arg1), 1, by_order); ___return(___arg1);")
  (define-c-lambda each-byte! (scheme-object) void
    "___U8* p = U8_DATA(___arg1); for (int i = 0; i < U8_LEN(___arg1); ++i) p[i] += act(i);")
  (define-c-lambda call-function ((function (int) int) int) int
    "___return(___arg1 ? ___arg1(___arg2) : -1);")
  (define-c-lambda function-pointer () (function (int) int) "___return(abs);")
  (define-c-lambda greet (UTF-8-string) UTF-8-string
    "char* s = greeting(___arg1, .5); ___return(s);\n#define ___AT_END ___release_string(s);"))

(def (says? text) (lambda (error) (string-contains (error-message error) text)))
(def (twice-with action n) (set-action! action) (twice n))

(def callback-test
  (test-suite "callbacks"
    (test-case "values go both ways"
      (check (twice-with 1+ 1) => 3)
      (check (greet "λ") => "hello λ .5")
      (check (triple 2) => 6))
    (test-case "procedures as function pointers"
      (check [(call-function triple 2) (call-function #f 2)] => [6 -1])
      (check (call-function (function-pointer) -2) => 2)
      (check-exception (call-function 1+ 2) (says? "c-define")))
    (test-case "they nest, up to a limit"
      (def (deep n) (if (< n 5) (twice (1+ n)) n))
      (check (twice-with deep 0) => 5)
      (check-exception (twice-with twice 0) (says? "too deeply")))
    (test-case "they see the caller's parameters and handlers"
      (def step (make-parameter 0))
      (check (parameterize ((step 10)) (twice-with (cut + (step) <>) 1)) => 21)
      (check (with-exception-handler 1+ (lambda () (twice-with raise 1))) => 3))
    (test-case "an escape lets C finish, and skips later callbacks"
      (def before (finished))
      (def log [])
      (def (note word) (set! log (cons word log)))
      (check (let/cc leave
               (twice-with (lambda (n)
                             (dynamic-wind (cut note 'in) (cut leave n 2) (cut note 'out)))
                           1))
             => (values 1 2))
      (check log => '(out in))
      (check-exception (twice-with (lambda (n) (error "in a callback" n)) 1)
                       (says? "in a callback"))
      (check (- (finished) before) => 2))
    (test-case "a wrong result is an error once C has returned"
      (check-exception (twice-with number->string 1)
                       (says? "in the callback act: expected an exact")))
    (test-case "a callback cannot be entered again"
      (def inside #f)
      (twice-with (lambda (n) (let/cc k (set! inside k) n)) 1)
      (check-exception (inside 1) (says? "cannot enter a callback")))
    (test-case "what C holds stays put while the collector runs"
      (def bytes (u8vector 5 3 9 1))
      (def calls 0)
      (check (sort-bytes! bytes (lambda (a b) (set! calls (1+ calls)) (##gc) (- a b)))
             => bytes :: eq?)
      (check bytes => #u8(1 3 5 9))
      (check calls ? positive?))
    (test-case "C and the callback see each other's stores"
      (def bytes (u8vector 1 0 0))
      (set-action! (lambda (i)
                     (##gc)
                     (when (> i 0) (u8vector-set! bytes i (u8vector-ref bytes (1- i))))
                     1))
      (each-byte! bytes)
      (check bytes => #u8(2 3 4)))
    (test-case "an error in a callback ends its thread, once C has returned"
      (def before (finished))
      (def thread (thread-start! (make-thread (cut twice-with (lambda (n) (raise 'failed)) 1))))
      (check (with-catch uncaught-exception-reason (cut thread-join! thread)) => 'failed)
      (check (- (finished) before) => 1))
    (test-case "a thread that tries to terminate in a callback fails, and the others run on"
      (def before (finished))
      (def thread (spawn-thread (cut twice-with (lambda (n) (thread-terminate! thread)) 1)))
      (check-exception (thread-join! thread 5) (says? "cannot end inside"))
      (check (- (finished) before) => 1)
      (check (thread-join! (spawn twice-with 1+ 1)) => 3))
    (test-case "a callback may sleep, but not wait for a thread"
      (check (twice-with (lambda (n) (thread-yield!) (thread-sleep! .001) n) 1) => 1)
      (check-exception (twice-with (lambda (n) (thread-join! (spawn 1+ n))) 1) exception?))
    (test-case "no other thread runs under a callback"
      (def turns 0)
      (def done? #f)
      (def other (spawn (lambda () (until done? (set! turns (1+ turns)) (thread-yield!)))))
      (def (spin n)
        (let ((before turns) (end (+ (current-second) .02)))
          (while (< (current-second) end) (make-list 100 n))
          (+ n (- turns before))))
      (thread-yield!)
      (check (twice-with spin 0) => 0)
      (set! done? #t)
      (thread-join! other))))
