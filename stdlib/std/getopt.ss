;; Another path of :std/cli/getopt.
(import :std/cli/getopt)
(export (import: :std/cli/getopt))
