;; Calls every standard procedure with right, wrong and extreme arguments, by name and as a value.
(import (scheme base) (scheme case-lambda) (scheme char) (scheme complex) (scheme cxr) (scheme file)
        (scheme inexact) (scheme lazy) (scheme process-context) (scheme read) (scheme time)
        (scheme write) (check) (lib signatures))

(signatures ((any) boolean? pair? null? list? symbol? char? string? vector? bytevector? procedure?
                   number? complex? real? rational? integer? exact-integer? port? input-port?
                   output-port? textual-port? binary-port? eof-object? error-object? file-error?
                   read-error? promise? not list-copy make-promise force)
            ((any any) eq? eqv? equal? cons)
            ((/ any any ...) list vector values)
            (() eof-object features command-line get-environment-variables current-second
                current-jiffy jiffies-per-second open-output-string open-output-bytevector
                current-input-port current-output-port current-error-port))

;; Numbers
(signatures ((/ number number number ...) + *)
            ((number / number number ...) - / =)
            ((real / real real ...) < > <= >= min max)
            ((/ integer integer integer ...) gcd lcm)
            ((number) exact? inexact? zero? finite? infinite? nan? square sqrt exp sin cos tan asin
                      acos real-part imag-part magnitude angle exact inexact)
            ((real) positive? negative? abs floor ceiling round truncate numerator denominator)
            ((integer) odd? even?)
            ((exact-natural) exact-integer-sqrt)
            ((integer integer) floor/ floor-quotient floor-remainder truncate/ truncate-quotient
                               truncate-remainder quotient remainder modulo)
            ((real real) rationalize make-rectangular make-polar)
            ((number number) expt)
            ((number / number) log)
            ((number / real) atan)
            ((number / radix) number->string)
            ((string / radix) string->number))

;; Lists
(signatures ((pair) car cdr caar cadr cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr
                    caaaar caaadr caadar caaddr cadaar cadadr caddar cadddr cdaaar cdaadr cdadar
                    cdaddr cddaar cddadr cdddar cddddr)
            ((pair any) set-car! set-cdr!)
            ((list) length reverse list->vector)
            ((list any ...) append)
            ((list list any ...) append)
            ((list list list any ...) append)
            ((index / any) make-list make-vector)
            ((any index) list-tail)
            ((pair index) list-ref)
            ((pair index any) list-set!)
            ((any list) memq memv)
            ((any alist) assq assv)
            ((any list / never) member)
            ((any alist / never) assoc)
            ((boolean boolean / boolean ...) boolean=?)
            ((symbol symbol / symbol ...) symbol=?)
            ((symbol) symbol->string))

;; Characters and strings
(signatures ((char) char->integer char-alphabetic? char-numeric? char-whitespace? char-upper-case?
                    char-lower-case? char-upcase char-downcase char-foldcase digit-value)
            ((index) integer->char)
            ((char char / char ...) char=? char<? char>? char<=? char>=? char-ci=? char-ci<?
                                    char-ci>? char-ci<=? char-ci>=?)
            ((string string / string ...) string=? string<? string>? string<=? string>=?
                                          string-ci=? string-ci<? string-ci>? string-ci<=?
                                          string-ci>=?)
            ((string) string-length string->symbol string-upcase string-downcase string-foldcase
                      open-input-string get-environment-variable)
            ((/ char char ...) string)
            ((/ string string string ...) string-append)
            ((index / char) make-string)
            ((chars) list->string)
            ((string index) string-ref)
            ((string index char) string-set!)
            ((string index index) substring)
            ((string / index index) string-copy string->list string->vector string->utf8)
            ((string char / index index) string-fill!)
            ((string zero string / index index) string-copy!))

;; Vectors and bytevectors
(signatures ((vector) vector-length)
            ((vector index) vector-ref)
            ((vector index any) vector-set!)
            ((vector / index index) vector-copy vector->list vector->string)
            ((vector any / index index) vector-fill!)
            ((vector zero vector / index index) vector-copy!)
            ((/ vector vector ...) vector-append)
            ((/ byte byte ...) bytevector)
            ((index / byte) make-bytevector)
            ((bytes) bytevector-length open-input-bytevector)
            ((bytes index) bytevector-u8-ref)
            ((bytes index byte) bytevector-u8-set!)
            ((bytes / index index) bytevector-copy utf8->string)
            ((bytes zero bytes / index index) bytevector-copy!)
            ((/ bytes bytes ...) bytevector-append))

;; Control
(signatures ((procedure list ...) apply)
            ((procedure any list ...) apply)
            ((procedure any any list ...) apply)
            ((procedure finite / finite finite ...) map for-each)
            ((procedure string / string string ...) string-map string-for-each)
            ((procedure vector / vector vector ...) vector-map vector-for-each)
            ((procedure) call/cc call-with-current-continuation)
            ((procedure procedure) call-with-values with-exception-handler)
            ((procedure procedure procedure) dynamic-wind)
            ((any / procedure) make-parameter)
            ((error) error-object-message error-object-irritants))

;; Ports
(signatures ((port) close-port input-port-open? output-port-open?)
            ((input) close-input-port)
            ((output) close-output-port)
            ((/ output) flush-output-port)
            ((port procedure) call-with-port)
            ((text-out) get-output-string)
            ((bytes-out) get-output-bytevector)
            ((/ text-in) read read-char peek-char read-line char-ready?)
            ((index / text-in) read-string)
            ((bytes-in) read-u8 peek-u8 u8-ready?)
            ((index bytes-in) read-bytevector)
            ((bytes bytes-in / index index) read-bytevector!)
            ((any / text-out) display write write-shared)
            ((acyclic / text-out) write-simple)
            ((/ text-out) newline)
            ((char / text-out) write-char)
            ((string / text-out index index) write-string)
            ((byte bytes-out) write-u8)
            ((bytes bytes-out / index index) write-bytevector))

;; Files. The first row makes the file that the others read, and the last deletes it.
(signatures ((path) open-output-file open-binary-output-file open-input-file open-binary-input-file
                    file-exists?)
            ((path procedure) call-with-output-file with-output-to-file call-with-input-file
                              with-input-from-file))
(check-error (delete-file 'path))
(check-error (exit 0 0))
(check-error (emergency-exit 0 0))
(delete-file "arguments.tmp")

(check-report)
