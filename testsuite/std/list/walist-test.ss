(import :std/test :std/list/walist :std/error)
(export walist-test)

(def walist-test
  (test-suite "wrapped association lists"
    (test-case "looking up"
      (def w (wacollect "a" 1 "b" #f))
      (check [(wassoc w "b") (wassoc w "c")] => '(("b" . #f) #f))
      (check [(waget w "a") (waget w "c") (waref w "b" 'none) (waref w "c" 'none)]
             => '(1 #f #f none))
      (check [(wakey? w "b") (wakey? (walistq (walist->list w)) (string #\b))] => '(#t #f))
      (check [(wagetf w string?) (wagetf w symbol?) (wagetf w symbol? 'none)] => '(1 #f none)))
    (test-case "pure lists keep their kind and their contents"
      (def w (wacons (wanullv) 1 'a))
      (check (waput (waput w 2 'b) 1 'c) => (walistv '((2 . b) (1 . c))))
      (check [(wanull? (waremove w 1)) (wanull? w) (wanull? '())] => '(#t #f #f))
      (check [(WAListv? w) (PureAList? w) (MutAList? w)] => '(#t #t #f)))
    (test-case "mutable lists"
      (def w (wanullq!))
      (check-eq? (waput! w 'a 1) w)
      (waremove! (waput! (wacons! w 'b 2) 'a 3) 'b)
      (check (walist->list w) => '((a . 3)))
      (check (MutAList? (wacollect! 1 2)) => #t))
    (test-case "contracts"
      (check-exception (walist '(a)) contract-violation-error?)
      (check-exception (waput! (wanull) 1 2) contract-violation-error?)
      (check-exception (waput (wanull!) 1 2) contract-violation-error?)
      (check-exception (wassoc '((a . 1)) 'a) contract-violation-error?))))
