;; Options for the C compiler and the linker, for build scripts. No shell is involved.
;; For the library's own use.
(import (only-in :std/misc/process run-process))
(export #t)

;; The first line that a program prints. It is an error if the program fails.
(def (shell-config (program : :string) . arguments)
  (let (line (run-process (cons program arguments) coprocess: read-line))
    (if (string? line) line "")))

;; The first line that `pkg-config` prints for a library and these arguments.
(def (pkg-config (library : :string) . arguments)
  (apply shell-config "pkg-config" "--silence-errors" library arguments))

;; The options to link with the libraries, from `pkg-config`.
(def (pkg-config-libs . libraries) (string-join (map (cut pkg-config <> "--libs") libraries) " "))

;; The options to compile with the libraries, from `pkg-config`.
(def (pkg-config-cflags . libraries)
  (string-join (map (cut pkg-config <> "--cflags") libraries) " "))

;; The options, joined by spaces.
(def (append-options . options) (string-join (remove string-empty? options) " "))

;; A procedure that puts the words of $LDFLAGS before its argument.
(def (env-ldflags) (cut append-options (getenv "LDFLAGS" "") <>))

;; A procedure that puts the words of $CPPFLAGS before its argument.
(def (env-cppflags) (cut append-options (getenv "CPPFLAGS" "") <>))

;; What pkg-config says of a library, or else the environment's options and `default`.
(def (ldflags library default)
  (or (ignore-errors (pkg-config-libs library)) ((env-ldflags) default)))

;; What `pkg-config` says to compile with the library, or else $CPPFLAGS and the default.
(def (cppflags library default)
  (or (ignore-errors (pkg-config-cflags library)) ((env-cppflags) default)))

;; Gives no options, since jird has no header of Gambit's macros to include.
(def (include-gambit-sharp) [])

;; Gives #f, since jird's runtime is never a shared library.
(def (enable-shared?) #f)
