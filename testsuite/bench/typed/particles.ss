;; Records of known shape, made and read in a loop.
(import :std/types)
(export main)

(define-type Particle (record x: fixnum y: fixnum dx: fixnum dy: fixnum))

(sig advance (-> Particle Particle))
(def (advance p)
  (record x: (fxand (fx+ (row-select p x:) (row-select p dx:)) 1023)
          y: (fxand (fx+ (row-select p y:) (row-select p dy:)) 1023)
          dx: (row-select p dy:)
          dy: (row-select p dx:)))

(sig simulate (-> (list-of Particle) fixnum (list-of Particle)))
(def (simulate all steps)
  (if (fx= steps 0) all (simulate (map advance all) (fx- steps 1))))

(sig main (-> void))
(def (main)
  (let (start (map (lambda (i) (record x: i y: 0 dx: 3 dy: i)) (iota 1000)))
    (displayln (foldl (lambda (p sum) (fx+ sum (row-select p x:) (row-select p y:)))
                      (the fixnum 0)
                      (simulate start 15001)))))
