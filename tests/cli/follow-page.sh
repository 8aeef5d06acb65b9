#!/usr/bin/env bash
# Follows a page of the manual in the working folder: reads each whole experiment that it shows, and
# runs each magure command of its sh blocks, and of its tables if it is the page on the studies.
# Runs are cut down to a few games, and a file that the page takes for granted is made first.
#
#   follow-page.sh PATH/TO/magure PAGE.md
# shellcheck disable=SC2016 # the backquotes are Markdown's
set -euo pipefail
program=$1 page=$2
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cp -r "$root/examples" "$root"/examples/studies/*/* .

provide() {
    case $1 in
    experiment.yaml | study.yaml) cp examples/othello-methods.yaml "$1" ;;
    *.yaml) cp "$(find . -maxdepth 1 -name 'shown-*.yaml' | sort | head -n 1)" "$1" ;;
    methods.db) "$program" run examples/othello-methods.yaml --games 2 --out "$1" ;;
    probe.db) "$program" probe othello greedy --positions generate --count 4 --out "$1" ;;
    *othello*.db) "$program" run othello greedy random --games 12 --out "$1" ;;
    *.db) "$program" run mahjong cautious greedy --games 12 --out "$1" ;;
    *.mjlog | *.xml) "$program" export "$(provided run.db)" --format mjai --game 1 >"$1" ;;
    logs/) "$program" export "$(provided run.db)" --format tenhou6 --out "$1" ;;
    esac
}

provided() {
    [[ -e $1 ]] || provide "$1" >/dev/null
    echo "$1"
}

serve() {
    local address

    coproc server { exec "$program" "$@" --port 0; }
    read -r address <&"${server[0]}"
    # shellcheck disable=SC2154 # coproc sets it
    kill "$server_PID"
    [[ $address == *http://127.0.0.1:* ]] || exit 1
}

magure() {
    local previous='' word less=() status=0

    for word; do
        [[ $previous == --out ]] || provided "$word" >/dev/null
        previous=$word
    done
    case $1 in
    run) less=(--games 1 --seats fixed --luck false --anyway) ;;
    review) less=(--exact-from 6 --no-grades) ;;
    rate) less=(--count 50) ;;
    probe) less=(--rollouts 4 --exact-from 6) ;;
    picture) [[ $* != *--turn\ *.[0-9]\ * ]] || less=(--game 1 --turn end) ;;
    illusion) less=(--games 8 --sets 2) ;;
    view | play) serve "$@" && return ;;
    esac
    [[ " $* " != *" --shard "* && " $* " != *" --pause-after "* ]] || less+=(--games 2)
    "$program" "$@" "${less[@]}" || status=$?
    [[ $status == 0 || ($status == 3 && " $* " == *" --pause-after "*) ]]
}

awk '/^```/ { out = ""; inside = $0 == "```yaml"; next }
     inside && !out && /^game: / { out = "shown-" NR ".yaml" }
     out { print > out }' "$page"
for experiment in shown-*.yaml; do
    ! grep -qs ^players "$experiment" || "$program" plan "$experiment"
done

commands=$(sed -n '/^```sh$/,/^```$/ s/^\(build\/\)\{0,1\}\(magure .*\)/\2/p' "$page")
[[ $page != */studies.md ]] || commands=$(sed -n 's/^|.*`\(magure [^`]*\)`.*/\1/p' "$page")
while read -r command; do
    echo "$ $command" >&2
    eval "$command" </dev/null
done <<<"$commands"
