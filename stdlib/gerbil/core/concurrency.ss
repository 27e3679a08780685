;; The prelude's threads, and the ports that need them.
prelude: :gerbil/core/base
(export (import: ./thread-records ./thread-exceptions ./mutexes ./threads ./thread-groups
                 ./mailboxes ./spawning ./wills ./pipes ./object-ports ./hosts ./tcp))
