#!/usr/bin/env bash
# Prints the manual page, made from the program's own help so that the two cannot differ.
#
#   packaging/manual.sh PATH/TO/magure
set -euo pipefail
magure=$1

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/^[.'\'']/\\\&&/'; }

# The flags of a command, one a line, with two spaces before what each does.
flags_of() {
    "$magure" "$1" --help | sed -E -n -e '/--help /d' -e 's/^  (-[^ ]*( --[^ ]*)?) +/\1  /p'
}

describe_flags() { escape | sed -E 's/^(.*[^ ])  (.*)/.TP\n\\fB\1\\fR\n\2/'; }

experiment_flags=$(flags_of run | sed -n '/^--games=/,$p')

describe_command() {
    local flags

    flags=$(flags_of "$1")
    "$magure" "$1" --help | escape |
        sed -E -n -e '2s/^ *(.*) \[OPTION…\](.*)/.SS "\1\2"/p' -e '4s/$/./p'
    if grep --quiet -Fx -e "$experiment_flags" <<<"$flags"; then
        echo "It also takes the EXPERIMENT FLAGS that apply to it."
    fi
    { grep -vFx -e "$experiment_flags" -e '' <<<"$flags" || true; } | describe_flags
}

cat <<END
.TH MAGURE 1 "" "$("$magure" --version)"
.SH NAME
magure \- tell skill from a fluke in games between AI players
.SH SYNOPSIS
.B magure
.IR COMMAND " [" ARGUMENT ...]
.SH DESCRIPTION
.B magure
seats language models, prompt pipelines, bots and outside engines at riichi mahjong or Othello,
and says whether a difference between them is skill or a fluke, where it comes from and what it cost.
Results go to standard output and progress to standard error.
.SH COMMANDS
END
"$magure" --help | sed -n 's/^  \([a-z]*\) .*/\1/p' | while read -r command; do
    describe_command "$command"
done
echo ".SH EXPERIMENT FLAGS"
echo "Each replaces the key of the same name in the experiment."
describe_flags <<<"$experiment_flags"
cat <<'END'
.SH EXIT STATUS
0 done; 1 failed; 2 bad usage or input; 3 stopped early and resumable;
4 a comparison failed \-\-fail\-on; 130 interrupted and resumable.
.SH ENVIRONMENT
Each service's key comes from its usual variable, such as
.BR ANTHROPIC_API_KEY ,
or from the one that a player's
.B api_key_env
names.
.SH EXAMPLES
.nf
magure run mahjong cautious greedy \-\-games 2000
magure init othello && magure run experiment.yaml
magure report experiment.db \-\-format html > report.html
.fi
.SH SEE ALSO
The manual and the examples are installed under
.IR share/doc/magure .
END
