;; What `cond-expand` can ask, and `include`.
;; RUN: jird run --interpret %s
(import "lib/show")
(provide turbo)
(require turbo gerbil)
(include "lib/fragment.ss")
(show (cond-expand (gambit 'gambit) ((and gerbil gerbil-module turbo) 'gerbil))
      (cond-expand ((library :lib/show) 'found))
      included)
;; CHECK: (gerbil found (key: "/{{.*}}/modules/lib/fragment.ss"))
