#!/bin/sh
# Stands in for the executable $CHROMIUM_PATH in browser tests.
# With $TANDEM_HOST (a or b), it starts Chromium on that host of net/two-hosts.sh.
set -eu
PATH="$PATH:/usr/sbin:/sbin"

# Even headless, each browser context loads the address bar's popups as web pages, for most of a second of CPU time.
# Chromium reads only the last --disable-features, so they must join Playwright's own list.
for argument; do
  shift
  case $argument in --disable-features=*) argument="$argument,WebUIOmniboxPopup,WebUIOmniboxAimPopup" ;; esac
  set -- "$@" "$argument"
done

[ -z "${TANDEM_HOST:-}" ] || exec ip netns exec "$TANDEM_HOST" "$CHROMIUM_PATH" "$@"
exec "$CHROMIUM_PATH" "$@"
