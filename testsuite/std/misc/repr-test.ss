(import :std/misc/repr :std/test)
(export repr-test)

(defstruct point (x y) transparent: #t)
(defclass open (a) transparent: #t)
(defclass (closed representable) (a))
(defstruct custom (a))
(defmethod {:pr custom} (lambda (self port options) (display "(my)" port)))

(def repr-test
  (test-suite "repr"
    (test-case "built-in data"
      (check (repr ['a "b" #\c [] [1 . 2] [1 . 'x] (box #t)])
             => "['a \"b\" #\\c [] [1 . 2] [1 'x ...] (box #t)]")
      (check (repr (hash (b [1]) (a 2) (,[3] 4))) => "(hash (,[3] 4) (a 2) (b [1]))")
      (check (repr (hash-eq (a 'b))) => "(hash-eq (a 'b))")
      (check (repr [car]) => "[car]")
      (check (repr (values 1 'a)) => "(values 1 'a)"))
    (test-case "instances"
      (check (repr [(point 1 'y) (open a: 2) (custom 3)]) => "[(point 1 'y) (open a: 2) (my)]")
      (let* ((object (closed a: 1)) (number (object->serial-number object)))
        (check (repr object) => (as-string "#" number " #;\"#<closed #" number ">\""))))
    (test-case "a cycle"
      (check-exception (repr (circular-list 1 2)) error?))
    (test-case "ports"
      (check-output (prn 'a) "'a\n")
      (check-output (display-separated [1 2] prefix: "<" separator: ", " suffix: ">") "<1, 2>"))))
