# shellcheck shell=bash
# Bash completion for genewright-gui. Where it offers no word, bash offers files.
_genewright_gui() {
    local words=''
    if [[ $3 == --workspace ]]; then
        words='browser splice motifs profiles training sandbox lessons exercises'
    elif [[ $2 == -* ]]; then
        words='--demo --locus --workspace --predict --snapshot --help --help-all --version'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _genewright_gui genewright-gui
