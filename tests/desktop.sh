# For scripts that work the real window: an X server, an empty home, and a hand.
# `program` names the binary; without it the dev build is used.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$root/tests/install-packages" xvfb xdotool mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6
if [[ -z ${program:-} ]]; then
    cargo build --locked --manifest-path "$root/Cargo.toml"
    program=${CARGO_TARGET_DIR:-$root/target}/debug/raumschach
fi

scratch=$(mktemp -d)
Xvfb -displayfd 3 -noreset -screen 0 1920x1080x24 3> "$scratch/display" 2> /dev/null &
server=$!
window=
trap 'kill $window $server; wait; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
export DISPLAY=":$(cat "$scratch/display")" RAUMSCHACH_HOME=$scratch/home RAUMSCHACH_REPORT=$scratch/report
unset WAYLAND_DISPLAY
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$scratch}

fact() { awk -F '\t' -v name="$1" '$1 == name { value = $2 } END { print value }' "$RAUMSCHACH_REPORT" 2> /dev/null || true; }

# Until the window has drawn nothing for this many seconds.
rest() {
    local frames=
    until [[ $(fact settled) == true && $(fact frames) == "$frames" ]]; do
        kill -0 "$window"
        frames=$(fact frames)
        sleep "${1:-0.7}"
    done
}

launch() {
    [[ -z $window ]] || { kill "$window"; wait "$window" || true; }
    rm -rf "$RAUMSCHACH_REPORT" "$RAUMSCHACH_HOME"
    mkdir "$RAUMSCHACH_HOME"
    echo "(version: 1, settings: (host_address: \"127.0.0.1\"), memory: (welcomed: ${welcomed:-true}))" > "$RAUMSCHACH_HOME/settings.ron"
    "$program" "$@" &
    window=$!
    until [[ -n $(fact "button Help") ]]; do kill -0 "$window"; sleep 0.02; done
}

open() { launch "$@"; xdotool search --name Raumschach windowfocus; rest; }
point() { xdotool mousemove $(fact "$1"); rest; }
click() { for name in "$@"; do xdotool mousemove $(fact "$name") click 1; rest; done; }
key() { for name in "$@"; do xdotool key "$name"; rest; done; }
