;; What the optimizer proves of classes and nullable values, as read off its final IR.
(import :std/test ./compiler-fixtures/tools)
(export nullable-type-test)

(def nullable-type-test
  (test-suite "nullable types"
    (def facts (explain "facts.ss"))
    (def (kept procedure) (kept-in facts procedure))

    (test-case "a predicate folds to true on a subtype"
      (check (map kept '(own-class superclass)) => '(() ()))
      (check (says? facts 'own-class "always true") => #t)
      (check (says? facts 'superclass "always true") => #t))

    (test-case "a predicate folds to false on a disjoint type"
      (check (map kept '(disjoint-class disjoint-primitive)) => '(() ()))
      (check (says? facts 'disjoint-class "always false") => #t)
      (check (says? facts 'disjoint-primitive "always false") => #t))

    (test-case "any other predicate stays"
      (check (map kept '(subclass nullable-base)) => '((test) (test))))

    (test-case "a folded predicate keeps its operand's effects"
      (check (memq 'test (kept 'keeps-effect)) => #f)
      (let (ir (jird "ir" (fixture "effect.ss")))
        (check (has? ir "\"effect\"") => #t)
        (check (has? ir "\"not an item\"") => #f)))

    (test-case "a truth test refines both branches, through not and into closures"
      (check (map kept '(negated negated-twice false-branch in-closure)) => '(() () () ()))
      (check (says? facts 'negated "by an earlier test") => #t)
      (check (says? facts 'false-branch "always false") => #t))

    (test-case "what no test guards stays checked"
      (check (memq 'type (kept 'after-branch)) ? pair?)
      (check (map kept '(own-not nullable-call)) => '((type) (type)))
      (check (says? facts 'nullable-call "it may be #f") => #t))

    (test-case "no fact outlives an assignment"
      (check (kept 'assigned-between) => '(type))
      (check (says? facts 'assigned-by-a-call "a stable copy") => #t)
      (check (says? facts 'entered-again "read anew") => #t)
      (check (says? facts 'stable-copy "read anew") => #f))

    (test-case "no fact about a slot outlives a write or a call"
      (check (kept 'slot-after-a-write) => '(type))
      (check (says? facts 'slot-after-a-call "test a stable copy") => #t)
      (check (says? facts 'slot-copy "it may be #f") => #f))

    (test-case "a slot has its contract's type unless something may break it"
      (check (kept 'typed-slot) => '())
      (check (kept-in (explain "broken-slot.ss") 'text-length) => '(type)))))
