#compdef pinion

_pinion_value() {
    local folder=${${(Q)line[1]:-.}/#\~/$HOME}/resources/scenes
    local -a scenes
    case $1 in
    *\|*) compadd -- ${(s:|:)1} ;;
    folder) _files -/ ;;
    file) _files ;;
    \*.*) _files -g $1 ;;
    scene)
        scenes=($folder/**/*.(scene|bscene)(N:r))
        compadd -- ${scenes#$folder/}
        ;;
    *) _message value ;;
    esac
}

local command=$words[2]
local -a commands specifications
@COMMANDS@

if ((CURRENT == 2)); then
    [[ $PREFIX == -* ]] && compadd -- --help --version --licenses --man --completions || _describe command commands
elif [[ $command == --completions ]]; then
    compadd bash zsh
elif ((${words[(i)--]} >= CURRENT)); then
    shift words
    ((CURRENT--))
    _arguments $specifications '--help[Show the options.]'
fi
