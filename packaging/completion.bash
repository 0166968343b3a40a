# shellcheck shell=bash
# Completes thrust-tidy's options and their values, which it asks the program for, and otherwise paths.

_thrust_tidy() {
  local word=$2 option=$3 words
  # Bash makes a word of the "=" in "--explain=name".
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  if [[ $option == --explain || $option == --checks || $option == --warnings-as-errors ]]; then
    words=$("$1" --list-checks 2>/dev/null | grep -oE '^(cuda|thrust)-[a-z-]+')
  elif [[ $word == -* ]]; then
    words=$("$1" --help | grep -oE '^ +--?[a-z-]+')
  elif [[ $option == --* ]]; then
    # The help lists an option's values under it, each as "=value".
    words=$("$1" --help | awk -v option="$option=<value>" '
      $1 ~ /^-/ { listed = $1 == option }
      listed && $1 ~ /^=/ { print substr($1, 2) }')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _thrust_tidy thrust-tidy
