#!/bin/bash
# bare.sh NUMBER WIDTH HEIGHT [APP...]: the baseline "Bare", TigerVNC on the node with no waits. This is the floor.
export DISPLAY=:$1
Xtigervnc "$DISPLAY" -geometry "$2x$3" -depth 24 -rfbauth /opt/bench/password -SecurityTypes VncAuth -UseBlacklist=0 &
if (($# > 3)); then
    until xdpyinfo &>/dev/null; do sleep 0.1; done
    "${@:4}" &
fi
wait
