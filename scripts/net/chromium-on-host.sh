#!/bin/sh
# Stands in for Chromium's executable, to start it on host $TANDEM_HOST (a or b) of two-hosts.sh.
set -eu
PATH="$PATH:/usr/sbin:/sbin"
exec ip netns exec "$TANDEM_HOST" "$CHROMIUM_PATH" "$@"
