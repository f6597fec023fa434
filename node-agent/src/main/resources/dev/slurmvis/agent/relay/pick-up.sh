# shellcheck shell=bash
# Runs on the login node, read by bash from the ssh line. For each port that the relay names, it answers whether
# this user listens there and, if so, becomes the connection. The braces make bash read all of it before it starts.
{
    is_mine() {
        awk -v port="$(printf %04X "$1")" -v uid="$UID" '
            $4 == "0A" && $8 == uid && ($2 == "0100007F:" port || $2 == "00000000:" port) { found = 1 }
            END { exit !found }' /proc/net/tcp
    }
    while read -r port; do
        # Checked again afterwards, in case the tunnel closed and someone took its port in between.
        if is_mine "$port" && exec 3<>"/dev/tcp/127.0.0.1/$port" && is_mine "$port"; then
            echo slurmvis-yes
            cat <&3 2>/dev/null &
            down=$!
            cat <&0 >&3 2>/dev/null &
            wait -n
            kill "$down" $! 2>/dev/null
            break
        fi
        echo slurmvis-no
    done
    exit
}
