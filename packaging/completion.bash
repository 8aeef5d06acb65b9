# shellcheck shell=bash
# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. It asks the
# program for its commands, games, flags and choices; anything else completes as a file name.

# The flag's choices, from "--flag=a|b" or from "a (default), b or c" in the help on standard input.
_magure_choices() {
    sed -E -n -e "s/^  $1=([^ ]*\|[^ ]*) .*/\1/p" \
        -e "s/^  $1=[A-Z]+ +([a-z]+) \(default\)((, [a-z]+)* or [a-z]+)$/\1\2/p" |
        sed -E 's/\||, | or / /g'
}

_magure() {
    local magure=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]}
    local words='' help

    # The shell parts --flag=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $flag == = ]]; then
        flag=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    help=$("$magure" "${COMP_WORDS[1]}" --help 2>/dev/null) || true
    if ((COMP_CWORD == 1)); then
        words=$("$magure" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        words=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $flag =~ ^--[a-z-]+$ ]]; then
        words=$(_magure_choices "$flag" <<<"$help")
    elif ((COMP_CWORD == 2)) && [[ $help == *GAME* && -z $(compgen -f -- "$word") ]]; then
        words=$("$magure" --help | sed -n 's/^Games://p' | tr -d ,)
    fi
    # shellcheck disable=SC2207 # the words hold no spaces, and zsh has no mapfile
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _magure magure
