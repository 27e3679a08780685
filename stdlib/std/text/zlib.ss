;; Compression in the formats of zlib and gzip. Data is a u8vector, a string or a port of bytes.
(require jird-zlib)
(import (only-in :jird/gerbil %zlib-deflater %zlib-inflater %zlib-feed %zlib-finish))
(export compress compress-gz uncompress)

(def (run stream data)
  (def (feed bytes) (%zlib-feed stream bytes (u8vector-length bytes)))
  (cond ((u8vector? data) (feed data))
        ((string? data) (feed (string->utf8 data)))
        ((input-port? data)
         (let (buffer (make-u8vector 16384))
           (let loop ()
             (let (count (read-subu8vector buffer 0 (u8vector-length buffer) data))
               (unless (fxzero? count)
                 (%zlib-feed stream buffer count)
                 (loop))))))
        (else (error "expected a u8vector, a string or an input port, but got" data)))
  (%zlib-finish stream))

;; The data in zlib's format. The level is from 0 to 9.
(def (compress data (level : :fixnum := 6)) => :u8vector
  (run (%zlib-deflater level #f) data))

;; The data in gzip's format. The level is from 0 to 9.
(def (compress-gz data (level : :fixnum := 6)) => :u8vector
  (run (%zlib-deflater level #t) data))

;; Takes either format, and raises an error rather than return more than `limit` bytes.
(def (uncompress data limit: (limit : :fixnum := (expt 2 30))) => :u8vector
  (run (%zlib-inflater limit) data))
