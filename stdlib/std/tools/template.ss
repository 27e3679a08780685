;; The files with which `gerbil new` starts a package.
;; For the library's own use.
(import (only-in :std/misc/string string-subst) (only-in :std/pregexp pregexp-match) ./command)
(export write-new-package)

(def (write-new-package prefix name)
  (unless (pregexp-match "^\\w[\\w.+-]*(/\\w[\\w.+-]*)*$" prefix)
    (refuse "`" prefix "` cannot start the ids of modules; choose a prefix with -p"))
  (unless (pregexp-match "^\\w[\\w.+-]*$" name)
    (refuse "`" name "` cannot name an executable; choose a name with -n"))
  (let (files `(("gerbil.pkg" ,(as-string "(package: "
                                          (object->string (string->symbol prefix)) ")"))
                ("build.ss" ,build-script) ("Makefile" ,makefile) (".gitignore" ,ignored-files)
                (,(string-append name "/lib.ss") ,library)
                (,(string-append name "/main.ss") ,program)))
    (alet (taken (find file-type-of (map car files)))
      (refuse taken " exists already; start a package in a folder of its own"))
    (create-directory* name)
    (try (for-each (match <> ([path text] (write-new-file path (string-subst text "@NAME@" name))))
                   files)
         ;; Or else a second attempt would be refused.
         (catch (failure)
           (for-each delete-file (filter file-type-of (map car files)))
           (raise failure)))))

(def (write-new-file path text)
  (call-with-output-file [path: path permissions: (if (string-prefix? "#!" text) #o777 #o666)]
    (cut display (string-append text "\n") <>)))

(def build-script #<<END
#!/usr/bin/env gxi
;; `gerbil build` runs this. List each module here, without its extension.
(import :std/build-script)

(defbuild-script
  '("@NAME@/lib"
    (exe: "@NAME@/main" bin: "@NAME@")))
END
  )

(def library #<<END
;; What the program is made of. Other packages can import it too.
(import :std/sugar)
(export #t)
END
  )

(def program #<<END
;; The command line of @NAME@.
(import :std/cli/getopt :std/sugar ./lib)
(export main)

;; `gerbil build` writes this file. Its `version-manifest` lists the version of each package.
(include "../manifest.ss")

(def (main . words)
  (call-with-getopt @NAME@-main words
    program: "@NAME@"
    help: "Say here what @NAME@ does"
    ;; Add flags, options, arguments or commands, such as (argument 'file help: "What to read").
    ))

;; It gets the command too, if the list above has any.
(def* @NAME@-main
  ((options) (@NAME@-main/options options))
  ((command options) (@NAME@-main/command command options)))

(def (@NAME@-main/options options)
  (error "Implement me!"))

(def (@NAME@-main/command command options)
  (error "Implement me!"))
END
  )

(def makefile
  (string-join '("PREFIX = /usr/local"
                 ""
                 "# Makes .gerbil/bin/@NAME@ as one file that needs no library."
                 "default linux-static: build-release"
                 ""
                 "build-release:"
                 "\tgerbil deps -i"
                 "\tgerbil build --release"
                 ""
                 "install:"
                 "\tmkdir -p \"$(DESTDIR)$(PREFIX)/bin\""
                 "\tcp .gerbil/bin/@NAME@ \"$(DESTDIR)$(PREFIX)/bin/\""
                 ""
                 "clean:"
                 "\tgerbil clean"
                 "\tgerbil clean all"
                 ""
                 ".PHONY: default linux-static build-release install clean")
               "\n"))

(def ignored-files "/.gerbil/\n/manifest.ss")
