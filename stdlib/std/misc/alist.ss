;; The path of :std/list/alist in Gerbil 0.18.
(export (import: :std/list/alist))
