#!/bin/bash
# script.sh NUMBER WIDTH HEIGHT [APP...]: the baseline "Script", a desktop job as sites write it by hand.
export DISPLAY=:$1
cat >/tmp/xorg.conf <<END
Section "Device"
  Identifier "screen"
  Driver "dummy"
  VideoRam 262144
EndSection
END
/usr/lib/xorg/Xorg "$DISPLAY" -config /tmp/xorg.conf -logfile /tmp/Xorg.log -noreset -sharevts -novtswitch &
sleep 3
xrandr --newmode mine 100 "$2" "$2" "$2" $(($2 + 80)) "$3" "$3" "$3" $(($3 + 20))
xrandr --addmode DUMMY0 mine
xrandr --output DUMMY0 --mode mine
sleep 2
(($# < 4)) || "${@:4}" &
x11vnc -rfbauth /opt/bench/password -rfbport $((5900 + $1)) -forever
