(import :std/test :std/list/alist :std/misc/alist :std/error)
(export alist-test)

(def (sample) [["x" . 1] ["y" . 2]])

(def alist-test
  (test-suite "association lists"
    (test-case "recognizing and converting"
      (check (map alist? [(sample) '() '(1) '((a) . b)]) => '(#t #t #f #f))
      (check (plist->alist '(a 1 b 2)) => (acons 'a 1 '((b . 2))))
      (check-exception (plist->alist '(a 1 b)) contract-violation-error?))
    (test-case "new lists"
      (def entries (sample))
      (check (aset entries "y" 5) => '(("x" . 1) ("y" . 5)))
      (check (length (asetv entries (string #\y) 5)) => 3)
      (check (arem "x" entries) => '(("y" . 2)))
      (check (aremq 'z entries) => (sample))
      (check entries => (sample))
      (check-exception (aset '(oops) 1 2) contract-violation-error?))
    (test-case "changes in place"
      (def entries (sample))
      (aset! entries "z" 3)
      (set! (assoc "x" entries) 0)
      (arem! "y" entries)
      (check entries => '(("z" . 3) ("x" . 0)))
      (arem! "z" entries)
      (check entries => '(("x" . 0)))
      (check-exception (arem! "x" entries) contract-violation-error?)
      (check-exception (asetq! '() 'a 1) contract-violation-error?))))
