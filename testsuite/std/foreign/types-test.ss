(import :std/foreign :std/test)
(export types-test)

(begin-ffi (int8-id uint8-id int-id uint-id int64-id uint64-id float-id hypot truth char-id ucs4-id
            bad-char latin-1-id utf-8-id utf-16-id ucs-2-id ucs-4-id utf-8-size utf-16-size
            no-string skip-spaces strings-id local-string freed-string freed-count sum-of-ten
            fill! make-list-of-bytes vector-put! successor pair-swap pair-sum old-style
            new-cell cell-value borrow any-pointer other-pointer release-count
            make-span span-length odd-pointer)
  (c-declare #<<END
static int released, freed;
typedef struct { int value; } cell;
typedef struct { long from, to; } span;
static ___SCMOBJ release_cell(void* p) { ++released; free(p); return ___FIX(___NO_ERR); }

static ___SCMOBJ to_span(___PSD ___SCMOBJ v, span* s) {
  if (!___PAIRP(v)) return ___FIX(___UNKNOWN_ERR);
  *s = (span){___INT(___CAR(v)), ___INT(___CDR(v))};
  return ___FIX(___NO_ERR);
}
#define ___BEGIN_CFUN_TO_SPAN(v, s, i) if ((___err = to_span(___PSP v, &s)) == ___FIX(___NO_ERR)) {
#define ___END_CFUN_TO_SPAN(v, s, i) }
#define ___BEGIN_CFUN_FROM_SPAN(s, v) \
  { v = ___EXT(___make_pair)(___ps, ___FIX(s.from), ___FIX(s.to));
#define ___END_CFUN_FROM_SPAN(s, v) ___EXT(___release_scmobj)(v); }
END
  )
  (define-macro (define-identity name type)
    `(define ,name (c-lambda (,type) ,type "___return(___arg1);")))
  (define-c-lambda odd-pointer () (pointer void |\xa0;b??/\x1;f*/"%n|) "___return(&freed);")
  (define-identity int8-id int8)
  (define-identity uint8-id unsigned-int8)
  (define-identity int-id int)
  (define-identity uint-id unsigned-int)
  (define-identity int64-id long-long)
  (define-identity uint64-id unsigned-int64)
  (define-identity float-id float)
  (define-identity truth bool)
  (define-identity char-id char)
  (define-identity ucs4-id UCS-4)
  (define-identity latin-1-id char-string)
  (define-identity utf-8-id UTF-8-string)
  (define-identity utf-16-id UTF-16-string)
  (define-identity ucs-2-id nonnull-UCS-2-string)
  (define-identity ucs-4-id wchar_t-string)
  (define-identity strings-id nonnull-UTF-8-string-list)
  (define-c-lambda hypot (double double) double)
  (define-c-lambda bad-char () UCS-4 "___return(0xD800);")
  (define-c-lambda utf-8-size (nonnull-UTF-8-string) size_t "strlen")
  (define-c-lambda utf-16-size (UTF-16-string) int
    "int n = 0; while (___arg1[n]) ++n; ___return(n);")
  (define-c-lambda no-string () nonnull-char-string "___return(NULL);")
  (define-c-lambda skip-spaces (char-string) char-string
    "while (*___arg1 == ' ') ++___arg1; ___return(___arg1);")
  (define-c-lambda local-string (char) char-string "char s[] = {___arg1, 0}; ___return(s); // done")
  (define-c-lambda freed-string () char-string
    "char* s = strdup(\"own\"); ___return(s);\n#define ___AT_END free(s); ++freed;")
  (define-c-lambda freed-count () int "___return(freed);")
  (define-c-lambda old-style (int) int "___result = ___arg1 + 1;")
  (define-c-lambda sum-of-ten (int double int double int double int double int double) double
    "___return(___arg1 + ___arg2 + ___arg3 + ___arg4 + ___arg5 + ___arg6 + ___arg7 + ___arg8
               + ___arg9 + ___arg10);")

  (define-c-lambda fill! (scheme-object unsigned-int8) void
    "if (!___U8VECTORP(___arg1)) ___return; memset(U8_DATA(___arg1), ___arg2, U8_LEN(___arg1));")
  (define-c-lambda make-list-of-bytes (int) scheme-object
    "___return(___make_pair(___PSTATE, ___alloc_scmobj(___ps, ___sU8VECTOR, ___arg1), ___NUL));")
  (define-c-lambda vector-put! (scheme-object scheme-object) void
    "___VECTORSET(___arg1, ___FIX(0), ___arg2)")
  (define (successor n) (##c-code "___RESULT = ___FIX(___INT(___ARG1) + 1);" n))

  (c-define-type pair-of-longs "span" "FROM_SPAN" "TO_SPAN" #f)
  (define-c-lambda pair-swap (pair-of-longs) pair-of-longs
    "___return((span){___arg1.to, ___arg1.from});")
  (define-c-lambda pair-sum (char-string pair-of-longs) long
    "___return(___arg2.from + ___arg2.to);")

  (c-define-type cell* (pointer "cell" (cell* box*) "release_cell"))
  (define-c-lambda new-cell (int) cell*
    "cell* c = ___arg1 ? malloc(sizeof *c) : NULL; if (c) c->value = ___arg1; ___return(c);")
  (define-c-lambda cell-value (cell*) int "___return(___arg1 ? ___arg1->value : -1);")
  (define-c-lambda borrow ((nonnull-pointer void #f)) (pointer "cell" box*) "___return(___arg1);")
  (define-c-lambda any-pointer (cell*) (pointer void #f) "___return(___arg1);")
  (define-c-lambda other-pointer () (pointer (pointer char)) "___return((char**)-1);")
  (define-c-lambda release-count () int "___return(released);")
  (define-c-lambda make-span (long long) "span" "___return((span){___arg1, ___arg2});")
  (define-c-lambda span-length ((type "span")) long "___return(___arg1.to - ___arg1.from);"))

(def (says? text) (lambda (error) (string-contains (error-message error) text)))

(def types-test
  (test-suite "C types"
    (test-case "integers are held to their ranges"
      (for-each (match <>
                  ([same least most]
                   (check (map same [least 0 most]) => [least 0 most])
                   (for-each (lambda (bad) (check-exception (same bad) (says? "exact integer")))
                             [(1- least) (1+ most) (expt 2 64) 1. "1"])))
                [[int8-id -128 127] [uint8-id 0 255] [int-id (- (expt 2 31)) (1- (expt 2 31))]
                 [uint-id 0 (1- (expt 2 32))] [int64-id (- (expt 2 63)) (1- (expt 2 63))]
                 [uint64-id 0 (1- (expt 2 64))]])
      (check (int64-id (expt 2 60)) => (expt 2 60))
      (check (old-style 1) => 2))
    (test-case "reals are not converted"
      (check (hypot 3. 4.) => 5.)
      (check (hypot 1e300 0.) => 1e300)
      (check (float-id 16777217.) => 16777216.)
      (check (sum-of-ten 1 2. 3 4. 5 6. 7 8. 9 10.) => 55.)
      (check-exception (hypot 3 4.) (says? "hypot: expected an inexact real")))
    (test-case "booleans and characters"
      (check (map truth '(#f #t 0)) => '(#f #t #t))
      (check [(char-id #\é) (ucs4-id #\x1F600)] => [#\é #\x1F600])
      (check-exception (char-id #\λ) (says? "up to 255"))
      (check-exception (bad-char) (says? "no character")))
    (test-case "strings"
      (def wide "aé λ\x1F600;")
      (check (map (lambda (same) (same wide)) [utf-8-id utf-16-id ucs-4-id]) => [wide wide wide])
      (check [(latin-1-id "aé") (latin-1-id #f) (ucs-2-id "λ")] => ["aé" #f "λ"])
      (check [(utf-8-size wide) (utf-16-size wide)] => [10 6])
      (check (strings-id ["" wide "b"]) => ["" wide "b"])
      (check [(skip-spaces "  a") (local-string #\z)] => ["a" "z"])
      (check (freed-string) => "own")
      (check (freed-count) => 1)
      (check-exception (latin-1-id "λ") (says? "from 1 to 255"))
      (check-exception (utf-8-id "a\x0;b") (says? "from 1 to"))
      (check-exception (utf-8-size #f) (says? "expected a string"))
      (check-exception (strings-id '("a" . "b")) (says? "list of strings"))
      (check-exception (no-string) (says? "null pointer")))
    (test-case "Scheme objects"
      (def bytes (make-u8vector 3 0))
      (def old (vector #f))
      (fill! bytes 7)
      (check bytes => #u8(7 7 7))
      (check (make-list-of-bytes 2) => '(#u8(0 0)))
      (##gc)
      (vector-put! old (list bytes))
      (make-list 300000 0)
      (check old => #((#u8(7 7 7))))
      (check (successor 4) => 5))
    (test-case "conversions of the user's own"
      (check (pair-swap '(1 . 2)) => '(2 . 1))
      (check (pair-sum "" '(1 . 2)) => 3)
      (check-exception (pair-sum "" 1) (says? "could not be converted")))
    (test-case "pointers and their tags"
      (def cell (new-cell 7))
      (check (foreign-tags cell) => '(cell* box*))
      (check (map cell-value [cell (borrow cell) (any-pointer cell) #f]) => [7 7 7 -1])
      (check [(new-cell 0) (foreign-tags (any-pointer cell))] => [#f #f])
      (check (foreign-tags (other-pointer)) => '(char**))
      (check (foreign-address (other-pointer)) => (1- (expt 2 64)))
      (check (span-length (make-span 2 7)) => 5)
      (check-exception (cell-value (other-pointer)) (says? "expected a foreign cell*"))
      (check-exception (borrow #f) (says? "expected a foreign object"))
      (check (cell-value cell) => 7))
    (test-case "each object is released once"
      (def cell (new-cell 1))
      (foreign-release! cell)
      (foreign-release! cell)
      (check [(foreign-released? cell) (foreign-address cell)] => [#t 0])
      (check-exception (cell-value cell) (says? "released")))
    (test-case "the collector releases what is dropped, before much has gathered"
      (##gc)
      (let ((before (release-count)) (kept (new-cell 2)))
        (do ((i 0 (1+ i))) ((= i 100000)) (new-cell 1))
        (check (- (release-count) before) ? (cut > <> 50000))
        (##gc)
        (check (- (release-count) before) => 100000)
        (check (cell-value kept) => 2)))
    (test-case "a tag may have any characters"
      (check (foreign-tags (odd-pointer)) => '(|\xa0;b??/\x1;f*/"%n|)))))
