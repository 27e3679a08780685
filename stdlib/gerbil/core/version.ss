;; Which Gerbil this is, and where it lives.
prelude: :gerbil/core/base
(export #t)

;; Gives `gerbil-gambit`.
(def (gerbil-system) 'gerbil-gambit)

;; The version of Gerbil that jird follows.
(def (gerbil-version-string) "v0.18.2")

;; Gives #f, since threads share one core.
(def (gerbil-runtime-smp?) #f)
;; `$GERBIL_HOME`, or else the folder that `~~` stands for.
(def (gerbil-home) (or (get-environment-variable "GERBIL_HOME") (%expand-home "~~")))

;; The folder of the user's libraries and programs: `$GERBIL_PATH`, or `~/.gerbil`.
(def (gerbil-path) (or (get-environment-variable "GERBIL_PATH") (%expand-home "~/.gerbil")))

;; The version of Gambit whose procedures the prelude follows.
(def (system-version) 409005)
;; What `system-version` gives, as text.
(def (system-version-string) "v4.9.5")

;; A manifest lists the layers of a program from the top, each as a name and a version.
(def gerbil-system-manifest (list (cons "Gerbil" (gerbil-version-string)) (cons "jird" (%version))))
(def %manifest gerbil-system-manifest)

;; The layers of the program from the top, each as a pair of a name and a version.
(def (build-manifest) %manifest)
;; Sets what `build-manifest` gives.
(def (build-manifest-set! (manifest : :list)) (set! %manifest manifest))

;; A manifest of only the top layer.
(def (build-manifest/head) (list (car %manifest)))

;; A manifest of only the layer with that name.
(def (build-manifest/layer name)
  (let ((layer (assoc name %manifest)))
    (if layer (list layer) '())))

;; Prints the name and the version of each layer, on one line.
(def (display-build-manifest (manifest : :list := %manifest)
                             (port : :port := (current-output-port)))
  (do ((layers manifest (cdr layers)) (i 0 (+ i 1))) ((null? layers))
    (for-each (lambda (part) (display part port))
              (list (case i ((0) "") ((1) " on ") (else ", ")) (caar layers) " " (cdar layers)))))

;; What `display-build-manifest` prints.
(def (build-manifest-string (manifest : :list := %manifest))
  (let ((port (open-output-string)))
    (display-build-manifest manifest port)
    (get-output-string port)))

;; The versions of Gerbil and of jird, as text.
(def (gerbil-system-version-string) (build-manifest-string gerbil-system-manifest))

(def %greeting #f)

;; The greeting that was set, or else the versions.
(def (gerbil-greeting) (or %greeting (gerbil-system-version-string)))
;; Sets what `gerbil-greeting` gives.
(def (gerbil-greeting-set! (greeting : :string)) (set! %greeting greeting))
