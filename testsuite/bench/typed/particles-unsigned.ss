;; The twin of particles.ss, with a struct.
(export main)

(defstruct particle (x y dx dy) final: #t)

(def (advance p)
  (particle (fxand (fx+ (particle-x p) (particle-dx p)) 1023)
            (fxand (fx+ (particle-y p) (particle-dy p)) 1023)
            (particle-dy p)
            (particle-dx p)))

(def (simulate all steps)
  (if (fx= steps 0) all (simulate (map advance all) (fx- steps 1))))

(def (main)
  (let (start (map (lambda (i) (particle i 0 3 i)) (iota 1000)))
    (displayln (foldl (lambda (p sum) (fx+ sum (particle-x p) (particle-y p)))
                      0
                      (simulate start 15001)))))
