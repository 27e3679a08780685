;; The generators of SRFI 42. Each is a macro whose first operand is a call of another macro, to
;; which it appends the parts of a loop:
;;
;;   ((binding ...) command ...)   made and run before the loop
;;   ((variable first) ...)        the loop's variables
;;   more?                         tested before each turn
;;   ((binding ...) command ...)   made and run in each turn
;;   guard                         tested after those
;;   go-on?                        tested after the body
;;   (step ...)                    the next values of the variables
;; For the library's own use.
(export (except-out #t join-loops add-guard add-stop as-procedure over-indices standard-dispatcher))

(defrules open-generator (index)
  ((_ next (generator name (index position) operand ...))
   (:parallel next (generator name operand ...) (:integers position)))
  ((_ next (generator operand ...)) (generator next operand ...)))

;; (:do ((name first) ...) more? (step ...))
;; A generator with the parts of a loop.
(defrules :do (let)
  ((again next variables more? steps) (again next (let ()) variables more? (let ()) #t steps))
  ((_ (next ...) (let . outer) variables more? (let . inner) go-on? steps)
   (next ... outer variables more? inner #t go-on? steps)))

;; (:let name value)
;; Binds the name once.
(defrule (:let next name value) (:do next (let ((name value))) () #t (let ()) #f ()))

;; (:parallel generator ...)
;; Runs generators side by side, until one ends.
(defrule (:parallel next generator ...) (join-loops next (generator ...) (()) () #t (()) #t #t ()))

(defrules join-loops ()
  ((_ (next ...) () outer variables more? inner guard go-on? steps)
   (next ... outer variables more? inner guard go-on? steps))
  ((again next (generator . rest) outer variables more? inner guard go-on? steps)
   (open-generator (again next rest outer variables more? inner guard go-on? steps) generator))
  ((again next rest
          ((o1 ...) c1 ...) (v1 ...) m1 ((i1 ...) p1 ...) g1 n1 (s1 ...)
          ((o2 ...) c2 ...) (v2 ...) m2 ((i2 ...) p2 ...) g2 n2 (s2 ...))
   (again next rest ((o1 ... o2 ...) c1 ... c2 ...) (v1 ... v2 ...) (and m1 m2)
          ((i1 ... i2 ...) p1 ... p2 ...) (and g1 g2) (and n1 n2) (s1 ... s2 ...))))

;; (:while generator test)
;; Ends before the first turn for which the test fails.
(defrule (:while next generator test) (open-generator (add-guard next test) generator))
(defrule (add-guard (next ...) test outer variables more? inner guard go-on? steps)
  (next ... outer variables more? inner (and guard test) go-on? steps))

;; (:until generator test)
;; Ends after the first turn for which the test holds.
(defrule (:until next generator test) (open-generator (add-stop next test) generator))
(defrule (add-stop (next ...) test outer variables more? inner guard go-on? steps)
  (next ... outer variables more? inner guard (and go-on? (not test)) steps))

;; (over-lists name list ...)
;; The elements of the lists.
(defrule (over-lists next name items ...)
  (:do next (let ()) ((rest (append items ...))) (not (null? rest)) (let ((name (car rest)))) #t
       ((cdr rest))))

(defrule (over-indices next name sequence size ref)
  (:do next (let ((items sequence))) ((i 0)) (< i (size items)) (let ((name (ref items i)))) #t
       ((+ i 1))))

;; (over-strings name string ...)
;; The characters of the strings.
(defrules over-strings ()
  ((_ next name text) (over-indices next name text string-length string-ref))
  ((again next name text ...) (again next name (string-append text ...))))

;; (over-vectors name vector ...)
;; The elements of the vectors.
(defrules over-vectors ()
  ((_ next name items) (over-indices next name items vector-length vector-ref))
  ((again next name items ...) (again next name (vector-append items ...))))

;; (:integers name)
;; The integers from 0 on.
(defrule (:integers next name) (:do next ((name 0)) #t ((+ name 1))))

;; (:range name [from] to [by])
;; The exact integers up to the end, which is excluded.
(defrules :range ()
  ((again next name to) (again next name 0 to 1))
  ((again next name from to) (again next name from to 1))
  ((_ next name from to by)
   (:do next (let ((start (:~ from exact-integer?)) (end (:~ to exact-integer?))
                   (step (:~ by (? (and exact-integer? (not zero?)))))))
        ((name start)) (if (> step 0) (< name end) (> name end)) (let ()) #t ((+ name step)))))

;; (:real-range name [from] to [by])
;; The numbers up to the end, which is excluded. The values are inexact if any operand is.
(defrules :real-range ()
  ((again next name to) (again next name 0 to 1))
  ((again next name from to) (again next name from to 1))
  ((_ next name from to by)
   (:do next (let ((start from) (end to) (step by) (count #f))
               (set! count (/ (- end start) step))
               (unless (exact? count) (set! start (inexact start))))
        ((i 0)) (< i count) (let ((name (+ start (* i step))))) #t ((+ i 1)))))

;; (:char-range name from to)
;; The characters up to the last, which is included.
(defrule (:char-range next name from to)
  (:do next (let ((end (char->integer to)))) ((i (char->integer from))) (<= i end)
       (let ((name (integer->char i)))) #t ((+ i 1))))

;; (over-port name port [reader])
;; What is read from the port, up to its end.
(defrules over-port ()
  ((again next name port) (again next name port read))
  ((_ next name source reader)
   (:do next (let ((port source) (read-one reader))) ((name (read-one port)))
        (not (eof-object? name)) (let ()) #t ((read-one port)))))

;; A procedure that gives the next value on each call, and at the end its argument.
(defrule (:generator-proc (generator operand ...))
  (generator (as-procedure name) name operand ...))

(defrule (as-procedure name (outer setup ...) ((variable first) ...) more? (inner prepare ...) guard
                       go-on? (step ...))
  (let outer
    setup ...
    (def (turn variable ...)
      (lambda (end)
        (set! next identity)
        (if more?
          (let inner
            prepare ...
            (cond (guard (when go-on? (set! next (lambda (end) ((turn step ...) end)))) name)
                  (else end)))
          end)))
    (def next (turn first ...))
    (lambda (end) (next end))))

;; (:dispatched name dispatcher operand ...)
;; The values of the generator that the dispatcher chooses.
(defrule (:dispatched next name dispatcher operand ...)
  (:do next (let ((generate (let (operands (list operand ...))
                              (or (dispatcher operands) (error "no generator takes" operands))))
                  (end (list #f))))
       ((name (generate end))) (not (eq? name end)) (let ()) #t ((generate end))))

(def (standard-dispatcher operands)
  (def (all test) (and (pair? operands) (andmap test operands)))
  (def (range from to by)
    (if (all exact-integer?)
      (:generator-proc (:range from to by))
      (:generator-proc (:real-range from to by))))
  (match operands
    ([(? real? to)] (range 0 to 1))
    ([(? real? from) (? real? to)] (range from to 1))
    ([(? real? from) (? real? to) (? real? by)] (range from to by))
    ([(? char? from) (? char? to)] (:generator-proc (:char-range from to)))
    ([(? input-port? port)] (:generator-proc (over-port port)))
    ([(? input-port? port) (? procedure? reader)] (:generator-proc (over-port port reader)))
    (else (cond ((all list?) (:generator-proc (over-lists (concatenate operands))))
                ((all string?) (:generator-proc (over-strings (string-concatenate operands))))
                ((all vector?) (:generator-proc (over-vectors (vector-concatenate operands))))
                (else #f)))))

;; (over-any name operand ...)
;; A generator that is chosen by the types of the operands.
(defrule (over-any next name operand ...) (:dispatched next name standard-dispatcher operand ...))
