(import :std/source :std/test)
(def position (this-source-position))
(export source-test)

(def source-test
  (test-suite "source"
    (test-case "a position is that of the keyword, with the column above the line"
      (check position => (+ (* 15 #x10000) 1)))
    (test-case "files"
      (check (path-strip-directory (this-source-file)) => "source-test.ss")
      (check (this-source-path "source-test.ss") => (this-source-file))
      (check (subu8vector (this-source-content "source-test.ss") 0 7) => (@bytes "(import")))))
