;; The options and flags of sockets. LEVEL.NAME is an option as one value.
(import (only-in :jird/gerbil %os-get-option %os-set-option) ./constants ./device)
(export (struct-out SockOpt) socket-getsockopt socket-setsockopt socket-device-getsockopt
        socket-device-setsockopt (rename: SO_OOBINLINE SO_OOBLINE))

(export-constants
 IPPROTO_UDP IP_PMTUDISC_WANT IP_PMTUDISC_DONT IP_PMTUDISC_DO IP_PMTUDISC_PROBE IPTOS_LOWDELAY
 IPTOS_THROUGHPUT IPTOS_RELIABILITY IPTOS_MINCOST MSG_CONFIRM MSG_CTRUNC MSG_DONTROUTE MSG_DONTWAIT
 MSG_EOR MSG_ERRQUEUE MSG_MORE MSG_NOSIGNAL MSG_OOB MSG_PEEK MSG_TRUNC MSG_WAITALL)

(defstruct SockOpt (level name) final: #t transparent: #t)

(defrule (export-options level name ...)
  (begin
    (export-constants level name ...)
    (with-id ((option name level "." name))
      (export option)
      ;; This option with its level, as one value.
      (def option (SockOpt level name)))
    ...))

(export-options SOL_SOCKET
 SO_ACCEPTCONN SO_BINDTODEVICE SO_BROADCAST SO_DEBUG SO_DOMAIN SO_DONTROUTE SO_ERROR SO_KEEPALIVE
 SO_LINGER SO_OOBINLINE SO_PASSCRED SO_PEERCRED SO_PEEK_OFF SO_PROTOCOL SO_RCVBUF SO_SNDBUF
 SO_RCVLOWAT SO_SNDLOWAT SO_RCVTIMEO SO_SNDTIMEO SO_REUSEADDR SO_REUSEPORT SO_TYPE SO_TIMESTAMP
 SO_USELOOPBACK)

(export-options IPPROTO_IP
 IP_ADD_MEMBERSHIP IP_DROP_MEMBERSHIP IP_ADD_SOURCE_MEMBERSHIP IP_DROP_SOURCE_MEMBERSHIP
 IP_BLOCK_SOURCE IP_UNBLOCK_SOURCE IP_FREEBIND IP_HDRINCL IP_MTU IP_MTU_DISCOVER IP_MULTICAST_ALL
 IP_MULTICAST_IF IP_MULTICAST_LOOP IP_MULTICAST_TTL IP_NODEFRAG IP_OPTIONS IP_PKTINFO IP_RECVERR
 IP_RECVORIGDSTADDR IP_RECVOPTS IP_RECVTOS IP_RECVTTL IP_RETOPTS IP_ROUTER_ALERT IP_TOS IP_TTL)

(export-options IPPROTO_IPV6
 IPV6_ADDRFORM IPV6_ADD_MEMBERSHIP IPV6_DROP_MEMBERSHIP IPV6_MTU IPV6_MTU_DISCOVER
 IPV6_MULTICAST_HOPS IPV6_MULTICAST_IF IPV6_MULTICAST_LOOP IPV6_RECVPKTINFO IPV6_RTHDR IPV6_AUTHHDR
 IPV6_DSTOPTS IPV6_HOPOPTS IPV6_HOPLIMIT IPV6_ROUTER_ALERT IPV6_UNICAST_HOPS IPV6_V6ONLY)

(export-options IPPROTO_TCP
 TCP_CONGESTION TCP_CORK TCP_DEFER_ACCEPT TCP_KEEPCNT TCP_KEEPIDLE TCP_KEEPINTVL TCP_MAXSEG
 TCP_NODELAY TCP_SYNCNT)

;; The value of an option: a fixnum for most, seconds for a timeout, and else a u8vector.
(def (socket-getsockopt (dev : OSDevice) (level : :fixnum) (name : :fixnum))
  (unbox (device-try 'getsockopt dev DIRECTION-INOUT (cut %os-get-option <> level name))))

;; Sets an option, whose value is a fixnum for most, and a u8vector for any.
(def (socket-setsockopt (dev : OSDevice) (level : :fixnum) (name : :fixnum) value) => :void
  (device-try 'setsockopt dev DIRECTION-INOUT (cut %os-set-option <> level name value))
  (void))

;; As `socket-getsockopt`, for a `SockOpt`.
(def (socket-device-getsockopt (dev : OSDevice) (option : SockOpt))
  (socket-getsockopt dev option.level option.name))

;; As `socket-setsockopt`, for a `SockOpt`.
(def (socket-device-setsockopt (dev : OSDevice) (option : SockOpt) value) => :void
  (socket-setsockopt dev option.level option.name value))
