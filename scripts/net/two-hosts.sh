#!/bin/sh
# two-hosts.sh CMD...  Run CMD on a private LAN (nothing can leave; nothing is left behind):
#     host a 10.77.0.2 --veth-- br0 10.77.0.1 (CMD and its servers) --veth-- host b 10.77.0.3
# From inside CMD:
#     ip netns exec a PROGRAM        run PROGRAM on a host (as scripts/chromium.sh does)
#     two-hosts.sh --cut b           silently drop all of b's traffic (its NIC stays up)
#     two-hosts.sh --cut-peers       drop only a<->b; both still reach the server
#     two-hosts.sh --cut-udp         drop all UDP that reaches a or b
#     two-hosts.sh --heal            undo every cut
#     two-hosts.sh --readdress b 13  move b to 10.77.0.13
# Needs unshare, iproute2 and nftables.
set -eu
PATH="$PATH:/usr/sbin:/sbin"
inside() { [ "${TWO_HOSTS:-}" = "$(readlink /proc/self/ns/net)" ] || { echo "not inside two-hosts.sh" >&2; exit 2; }; }
address() { ip -n "$1" addr add "10.77.0.$2/24" dev eth0; ip -n "$1" route add default via 10.77.0.1; }
case "${1:?usage: two-hosts.sh CMD...}" in
  # Cuts drop on input at both ends: an output drop would hand the sender EPERM, unlike a real outage.
  --cut) inside
    ip netns exec "$2" nft add rule inet cut in iifname eth0 drop
    ip=$(ip -n "$2" -4 -o addr show eth0 | sed 's|.*inet \([^/]*\).*|\1|')
    nft add rule inet cut in ip saddr "$ip" drop
    for h in a b; do [ $h = "$2" ] || ip netns exec $h nft add rule inet cut in ip saddr "$ip" drop; done ;;
  --cut-peers) inside
    for h in a b; do ip netns exec $h nft add rule inet cut in iifname eth0 ip saddr != 10.77.0.1 drop; done ;;
  --cut-udp) inside
    for h in a b; do ip netns exec $h nft add rule inet cut in meta l4proto udp drop; done ;;
  --readdress) inside; ip -n "$2" -4 addr flush dev eth0; address "$2" "$3" ;;
  --heal) inside
    nft flush chain inet cut in
    for h in a b; do ip netns exec $h nft flush chain inet cut in; done ;;
  --setup) shift
    addresses=$(ip -o addr)
    [ -z "$addresses" ] || { echo "--setup is internal" >&2; exit 2; }
    mount -t tmpfs none /run   # private /run/netns: parallel runs can all use the names a and b
    chain='add table inet cut; add chain inet cut in { type filter hook input priority 0; }'
    ip link set lo up
    ip link add br0 type bridge mcast_snooping 0   # flood mDNS to every port
    ip addr add 10.77.0.1/24 dev br0; ip link set br0 up; nft "$chain"
    # Browsers started here need it too: Chromium gathers candidates only on the default route's interface.
    ip route add default dev br0
    n=2
    for h in a b; do
      ip netns add $h
      ip link add to-$h type veth peer name eth0 netns $h
      ip link set to-$h master br0 up
      ip -n $h link set eth0 addrgenmode none      # IPv4 only, so a cut has no way round
      ip -n $h link set lo up; ip -n $h link set eth0 up
      address $h $n; ip netns exec $h nft "$chain"; n=$((n + 1))
    done
    TWO_HOSTS=$(readlink /proc/self/ns/net) exec "$@" ;;
  *) [ "$(id -u)" = 0 ] && flags=-nm || flags=-rnm
    exec unshare "$flags" "$0" --setup "$@" ;;
esac
