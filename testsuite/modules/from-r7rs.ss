;; A Gerbil module imports libraries, which keep their own notation and meaning.
;; RUN: jird run --interpret %s
(import "lib/show" :lib/portable "lib/r7rs/grid" (only (scheme base) guard))
(show six (symbol? key) (area 2 3) (area 'x 1) (guard (e (#t e)) (raise 'caught)))
;; CHECK: (6 #t 6 bad caught)
