;; Queues between threads, with or without a limit.
(import :gerbil/core/scheduler :std/error :std/iter/protocol)
(export (rename: Channel channel) Channel (rename: new-channel make-channel)
        (rename: Channel? channel?) Channel? channel-put channel-try-put channel-sync channel-get
        channel-try-get channel-close channel-closed?)

;; A queue between threads.
;;
;; The items are `count` elements of a ring, from `first` on. Its size is a power of two.
(defstruct Channel ((ring : :vector) (first : :fixnum) (count : :fixnum) (limit : :fixnum)
                    closed? getters putters)
  final: #t name: channel print: (count))

(def unlimited (arithmetic-shift 1 59))

;; A channel that holds up to `limit` items, or any number.
(def (new-channel (limit :? :fixnum := #f)) => Channel
  (check-argument (or (not limit) (fx> limit 0)) "a positive limit or #f" limit)
  (Channel (make-vector 4 #f) 0 0 (or limit unlimited) #f (%make-waiters) (%make-waiters)))

;; These four need switches held.
(def (position (ch : Channel) (offset : :fixnum))
  (fxand (fx+ ch.first offset) (fx- (vector-length ch.ring) 1)))

(def (resize! (ch : Channel) size)
  (let (ring (make-vector size #f))
    (do ((i 0 (fx+ i 1))) ((fx= i ch.count))
      (vector-set! ring i (vector-ref ch.ring (position ch i))))
    (set! ch.ring ring)
    (set! ch.first 0)))

(def (add! (ch : Channel) item)
  (when (fx= ch.count (vector-length ch.ring)) (resize! ch (fx* 2 ch.count)))
  (vector-set! ch.ring (position ch ch.count) item)
  (set! ch.count (fx+ ch.count 1))
  (%wake-first ch.getters))

(def (take! (ch : Channel))
  (let (item (vector-ref ch.ring ch.first))
    (vector-set! ch.ring ch.first #f)
    (set! ch.first (position ch 1))
    (set! ch.count (fx- ch.count 1))
    (when (fx< ch.count ch.limit) (%wake-first ch.putters))
    item))

(def (refuse ch)
  (%release-switches!)
  (raise-io-closed channel-put "the channel is closed" ch))

(def (put (ch : Channel) item deadline)
  (%hold-switches!)
  (cond (ch.closed? (refuse ch))
        ((fx< ch.count ch.limit) (add! ch item) (%release-switches!) #t)
        (else (and (%wait-in ch.putters deadline ch) (put ch item deadline)))))

(def (get (ch : Channel) deadline default)
  (%hold-switches!)
  (cond ((fx> ch.count 0) (let (item (take! ch)) (%release-switches!) item))
        (ch.closed? (%release-switches!) #!eof)
        ((%wait-in ch.getters deadline ch) (get ch deadline default))
        (else default)))

;; Adds an item, and waits for room. Gives #f if the channel stays full until the timeout.
(def (channel-put (ch : Channel) item (timeout #f)) (put ch item (%deadline timeout)))

;; Adds an item, or gives #f if the channel is full.
(def (channel-try-put (ch : Channel) item) (put ch item -inf.0))

;; Adds the items together, whatever the limit.
(def (channel-sync (ch : Channel) . items) => :void
  (%hold-switches!)
  (when ch.closed? (refuse ch))
  (for-each (cut add! ch <>) items)
  (%release-switches!))

;; Waits for the next item, or gives the default after the timeout, or #!eof once it is closed and
;; empty.
(def (channel-get (ch : Channel) (timeout #f) (default #f)) (get ch (%deadline timeout) default))

;; As `channel-get`, without waiting.
(def (channel-try-get (ch : Channel) (default #f)) (get ch -inf.0 default))

;; Makes it refuse more items. Those in it can still be taken.
(def (channel-close (ch : Channel)) => :void
  (%atomically (set! ch.closed? #t) (%wake-all ch.getters) (%wake-all ch.putters)))

;; Whether it refuses more items. Some may still be in it.
(def (channel-closed? (ch : Channel)) ch.closed?)

(defmethod {destroy Channel} channel-close)

(defmethod {:iter Channel} (lambda (self) (until-eof self channel-get)))
