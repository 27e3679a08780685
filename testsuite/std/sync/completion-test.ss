(import :std/error :std/misc/completion :std/test)
(export completion-test)

(def completion-test
  (test-suite "completions"
    (test-case "all who wait get the value, which is posted once"
      (let* ((c (make-completion))
             (waiters [(spawn completion-wait! c) (spawn completion-wait! c)]))
        (thread-yield!)
        (check (completion-ready? c) => #f)
        (completion-post! c #f)
        (check (map thread-join! waiters) => '(#f #f))
        (check (completion-ready? c) => #t)
        (check-exception (completion-post! c 2) context-error?)
        (check-exception (completion-error! c 2) context-error?)))

    (test-case "or they raise"
      (let (c (make-completion 'failing))
        (check-exception (with-completion-error c (raise #f)) not)
        (check-exception (completion-wait! c) not)))))
