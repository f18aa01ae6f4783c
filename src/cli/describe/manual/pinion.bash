# Completion of pinion for bash.

_pinion_offer() {
    local word
    for word; do
        if [[ $word == "$typed"* ]]; then COMPREPLY+=("$word"); fi
    done
}

# Names of files are never given to `compgen -W`, which would run what they spell.
_pinion_value() {
    local name found=() scenes=${project/#\~/$HOME}/resources/scenes
    case $1 in
    *\|*) IFS='|' read -ra found <<<"$1" ;;
    folder) compopt -o dirnames ;;
    file) compopt -o default ;;
    \*.*)
        compopt -o filenames -o plusdirs
        mapfile -t found < <(compgen -f -X "!$1" -- "$typed")
        ;;
    scene)
        while IFS= read -r name; do
            name=${name#./}
            if [[ $name == "$typed"* ]]; then COMPREPLY+=("$(printf %q "${name%.*}")"); fi
        done < <(CDPATH='' cd -- "$scenes" 2>/dev/null && find . -name '*.scene' -o -name '*.bscene')
        ;;
    esac
    _pinion_offer "${found[@]}"
}

_pinion() {
    # The line as the command would get it. Bash's own words are split at = and : too.
    local words typed=$2 line=${COMP_LINE:0:COMP_POINT}
    read -a words <<<"$line"
    [[ $line != *[!\\]' ' ]] || words+=('')
    local last=${words[${#words[@]} - 1]} command=${words[1]-}
    typed=${typed//\\/}

    # Each option is NAME=KIND, with no kind for a switch.
    local commands=() operands=() options=()
@COMMANDS@

    COMPREPLY=()
    if ((${#words[@]} <= 2)); then
        _pinion_offer "${commands[@]}"
        [[ $last != -* ]] || _pinion_offer --help --version --licenses --man --completions
        return 0
    fi
    [[ $command != --completions ]] || operands=('bash|zsh')

    local word option awaited='' given=0 project=.
    for word in "${words[@]:2:${#words[@]}-3}"; do
        if [[ $word == -- ]]; then
            return 0
        elif [[ $awaited ]]; then
            awaited=
        elif [[ $word == -* ]]; then
            for option in "${options[@]}"; do
                [[ ${option%%=*} != "$word" ]] || awaited=${option#*=}
            done
        else
            project=${word//[\"\']/} given=$((given + 1))
        fi
    done

    if [[ $awaited ]]; then
        _pinion_value "$awaited"
    elif [[ $last == -*=* ]]; then
        for option in "${options[@]}"; do
            [[ ${option%%=*} != "${last%%=*}" ]] || _pinion_value "${option#*=}"
        done
    elif [[ $last == -* ]]; then
        _pinion_offer "${options[@]%%=*}" --help
    else
        _pinion_value "${operands[given]-}"
    fi
    return 0
}

complete -F _pinion pinion
