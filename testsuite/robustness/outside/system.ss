;;; Rows for programs, for Gambit's sockets, for what changes the whole process, and for builds.
(import :std/cli/getopt :std/io :std/make :std/misc/process :std/misc/threads :std/misc/wg
        (prefix-in (only-in :scheme/load load) r7rs-) ../guarded-calls ./fixtures)
(export rows)

;; It takes any arguments, and does nothing.
(def idle "/bin/true")
(def (process) (owned (open-process idle)))
(def (idle-with . settings) [path: idle . settings])

(def (port-number) (cdr (Socket-address (tcp-listener))))
(def (client) (owned (open-tcp-client [address: "127.0.0.1" port-number: (port-number)])))

(def (module-file)
  (let (name (string-append (new-name) ".ss"))
    (write-file-string name "")
    name))

(def (copies) [[copy: (a-file)]])

(def rows
  (rows-of ((process) (client))
    (open-process (or idle (idle-with arguments: [1]) (idle-with arguments: ["a\x0;"])
                      (idle-with environment: '("" "=")) (idle-with directory: (new-name))
                      (idle-with direction: 'input stdout-redirection: #f) (idle-with path:)))
    (open-input-process idle)
    (open-output-process idle)
    (call-with-input-process idle ,read-line)
    (call-with-output-process idle ,void)
    (with-input-from-process idle ,read-line)
    (with-output-to-process idle ,void)
    (process-pid (process))
    (process-status (process) ,30 ,#f)
    (shell-command (or "exit 3" "" "a\x0;") ,#t)
    (run-process [idle] stdin-redirection: ,#t stdout-redirection: ,#t coprocess: ,void
                 check-status: ,#t environment: ,["A=b"] directory: ,#f pseudo-terminal: ,#f)
    (run-process/batch [idle] check-status: ,#t environment: ,["A=b"] directory: ,#f)
    (invoke idle ,["a"] stderr-redirection: ,#t coprocess: ,void)
    (filter-with-process [idle] ,void ,read-line directory: ,#f environment: ,["A=b"])

    (open-tcp-client (or [address: "127.0.0.1" port-number: (port-number)]
                         (as-string "127.0.0.1:" (port-number))
                         [address: (u8vector 127 0 0 1) port-number: (port-number) buffering: #f]))
    (open-tcp-server (or any-port [local-address: "127.0.0.1" local-port-number: 0 backlog: 0]))
    (tcp-server-socket-info (owned (open-tcp-server any-port)))
    (tcp-client-local-socket-info (client))
    (tcp-client-peer-socket-info (client))
    (host-info (or "127.0.0.1" (u8vector 127 0 0 1) (u16vector 0 0 0 0 0 0 0 1)))
    (address-infos host: "127.0.0.1" service: ,"0" family: ,'INET socket-type: ,#f protocol: ,#f)
    (refused (network-info #\a))

    (create-link ,(a-file) ,(new-name))
    (create-symbolic-link ,(a-file) ,(new-name))
    (create-fifo ,(new-name))
    (current-directory ,".")
    (setenv ,"A" ,"b")
    (load ,(a-file))
    (r7rs-load ,(a-file))
    (import-module ,(module-file) ,#f ,#t)
    (eval-module ,(module-file))
    (load-module ,"std/srfi/8" ,#f)
    (reload-module! ,"std/srfi/8")
    (primordial-thread-group)
    (make-wg (or 2 0 -1 100))
    (call-with-getopt ,void ,["a"] program: ,"p" help: ,"h" exit-on-error: #f ,(argument 'a))

    ;; A spec can hold options for the C compiler.
    (make (or (copies) [] [(new-name)] [[exe:]] [[gxc: "a" bin:]] [1]) srcdir: ,"." libdir: ,"lib"
          bindir: ,"bin" prefix: ,"p" parallelize: ,1 force: ,#t)
    (make-clean (copies) srcdir: ,"." libdir: ,"lib" bindir: ,"bin" prefix: ,"p")
    (shell-config idle ,"a")
    ;; PATH has no `pkg-config`.
    (refused (pkg-config ,"a" ,"b"))
    (refused (pkg-config-libs ,"a"))
    (refused (pkg-config-cflags ,"a"))
    (ldflags ,"a" ,"b")
    (cppflags ,"a" ,"b")
    (add-load-path! ,"a")
    (set-load-path! ,["a"])))
