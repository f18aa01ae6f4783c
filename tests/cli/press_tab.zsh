# Types each line of stdin after `pinion` into bash or zsh at a terminal, with a tab, and runs it.
# Takes the shell, the folder of the completions, and a file for the arguments that each run gets.
zmodload zsh/zpty
export TERM=dumb INPUTRC=/dev/null COMPLETIONS=$2 ARGUMENTS=$3
if [[ $1 == bash ]]; then
    zpty shell bash --norc --noprofile -i
    zpty -w shell 'source "$COMPLETIONS/pinion.bash"'
else
    zpty shell zsh -f -i
    zpty -w shell 'fpath=("$COMPLETIONS/functions" $fpath); autoload compinit; compinit -u -D'
fi

# A shell that is not yet at its prompt would not take the tab for completion.
zpty -w shell 'pinion() { printf "[%s]" "$@" >>"$ARGUMENTS"; echo >>"$ARGUMENTS"; }; PS1=RE""ADY'
zpty -r shell seen '*READY*'
while IFS= read -r line; do
    zpty -w shell "pinion $line"$'\t'
    zpty -r shell seen '*READY*'
done
zpty -d shell
