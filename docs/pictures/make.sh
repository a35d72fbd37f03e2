#!/usr/bin/env bash
# Drives the real program in tmux, and redraws the pictures in this directory.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
tmux() { command tmux -u -f /dev/null -S "$scratch/tmux" "$@"; }
trap 'tmux kill-server || true; rm -rf "$scratch"' EXIT
export IDSS_HOME=$scratch/home COLORTERM=truecolor
unset NO_COLOR
go build -o "$scratch/idss" ../..
go build -o "$scratch/svg" svg.go

width=100

# open HEIGHT ARGUMENTS starts the program in a new terminal.
open() {
	screen=$((${screen:-0} + 1))
	tmux new-session -d -s "s$screen" -x $width -y "$1" -c "$scratch" "TERM=xterm-direct ./idss $2 --lang en"
}

press() { tmux send-keys -t "s$screen" "$@"; }

# await TEXT waits up to a minute for a text to be shown.
await() {
	for _ in $(seq 600); do
		[[ $(tmux capture-pane -p -t "s$screen") == *"$1"* ]] && return
		sleep 0.1
	done
	tmux capture-pane -p -t "s$screen" >&2
	echo "The screen never showed: $1" >&2
	exit 1
}

draw() { tmux capture-pane -e -p -t "s$screen" | "$scratch/svg" $width >"$1.svg"; }

open 24 'consult loan'
await "borrower's name?"
press 'Riverside Mill' Enter 'A new production line' Enter 85 Enter 78 Enter 82 Enter 80 Enter 88 Enter Enter
press 5000000 Enter 24 Enter
await 'How is the loan secured?'
draw interview
press Enter Enter 2 Enter Down Enter
await 'Advice: Lend'
draw result

width=130
open 38 'solve peak --step'
await 'initial population'
press N
await 'generation 2'
press N
await 'generation 3'
press n
await 'Roulette wheel ─'
draw live
