(import :std/misc/path :std/test)
(export path-test)

(def path-test
  (test-suite "misc/path"
    (test-case "extensions"
      (check (map (cut path-default-extension <> ".c") ["a" "a.h" ".a"]) => ["a.c" "a.h" ".a.c"])
      (check (path-force-extension "d.x/a.h" ".c") => "d.x/a.c"))
    (test-case "paths under others"
      (check (subpath "a/" "b" "c") => "a/b/c")
      (check (map (cut subpath? <> "/a") ["/a//b" "/ab" "/a" #f]) => ["b" #f "" #f])
      (check (ensure-absolute-path "b" (lambda () "/a")) => "/a/b")
      (check-exception (get-absolute-path "a") contract-violation-error?))
    (test-case "simplifying"
      (check (map path-simplify ["a/./b//../c" "../../a/" "/../a" "/" "a/.."])
             => ["a/c" "../../a/" "/a" "/" ""])
      (check (path-simplify "a/./../b" keep-dot-dot: #t) => "a/../b")
      (check (path-parent "/no/such/folder") => "/no/such/"))))
