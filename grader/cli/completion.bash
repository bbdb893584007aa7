# shellcheck shell=bash
# Bash completion for grader. Commands, flags and their values are read from its own help.

# Offers those lines of standard input that start with the word being typed. They are data, so they
# never pass through `compgen -W`, which would expand them.
_grader_offer() {
  local candidate quoted
  while IFS= read -r candidate; do
    [[ -n $candidate && $candidate == "$current"* ]] || continue
    # Bash replaces only what follows the last colon.
    if [[ $current == *:* && $COMP_WORDBREAKS == *:* ]]; then
      candidate=${candidate#"${current%:*}:"}
    fi
    printf -v quoted %q "$candidate"
    COMPREPLY+=("$quoted")
  done
}

# Offers the values of a kind that the help names. With none, bash offers files.
_grader_offer_kind() {
  case $1 in
    *'|'*) _grader_offer <<<"${1//|/$'\n'}" ;;
    ID | LANGUAGE) _grader_offer < <("$program" completion languages "${set[@]}" 2>/dev/null) ;;
    PROBLEM)
      _grader_offer < <("$program" completion problems "${set[@]}" 2>/dev/null)
      compopt -o plusdirs 2>/dev/null
      ;;
  esac
}

# The kind of value that a flag takes, or nothing if it takes none.
_grader_kind_of() {
  local pattern="[ ,]$1(,--[a-z-]+)? ([^ ]+)"
  if [[ $1 =~ ^-[a-z-]+$ && $help =~ $pattern ]]; then echo "${BASH_REMATCH[2]}"; fi
}

_grader() {
  local program=${1/#\~\//$HOME/} line=${COMP_LINE:0:COMP_POINT}
  local words current='' command='' help kind='' word set=() operands=() previous=''
  COMPREPLY=()
  # shellcheck disable=SC2162 # a backslash keeps a space inside its word
  read -a words <<<"$line"
  if [[ $line != *' ' || $line == *'\ ' ]]; then
    current=${words[-1]}
    unset 'words[-1]'
  fi
  if [[ $current == --*=* ]]; then
    words+=("${current%%=*}")
    current=${current#*=}
  fi

  help=$("$program" --help --locale en 2>/dev/null)
  for word in "${words[@]:1}"; do
    if [[ -n $kind ]]; then
      if [[ $previous == --set ]]; then set=(--set "${word/#\~\//$HOME/}"); fi
      kind=
    elif [[ $word == --set=* ]]; then
      set=("$word")
    elif [[ $word == -* ]]; then
      kind=$(_grader_kind_of "$word")
    elif [[ -z $command ]]; then
      command=$word
      help=$("$program" "$command" --help --locale en 2>/dev/null)
    else
      operands+=("$word")
    fi
    previous=$word
  done

  if [[ -n $kind ]]; then
    _grader_offer_kind "$kind"
  elif [[ $current == -* ]]; then
    _grader_offer < <(grep -oE '^ +(-[a-z],)?--[a-z-]+' <<<"$help" | grep -oE -e '--.*')
  elif [[ -z $command ]]; then
    _grader_offer < <(sed -n '/^Subcommands:/,$ s/^  \([a-z]\+\) .*/\1/p' <<<"$help")
  else
    case $command:${#operands[@]}:${operands[0]-} in
      judge:0: | stress:0: | show:0: | describe:0: | generate:0: | validate:0: | strengthen:0: | grade:0: | similar:0: | export:0: | verify:* | cache:*:warm)
        _grader_offer_kind PROBLEM
        ;;
      user:0:) _grader_offer_kind 'add|reset|list' ;;
      cache:0:) _grader_offer_kind 'info|warm|clear' ;;
      completion:0:) _grader_offer_kind 'bash|problems|languages' ;;
    esac
  fi
  return 0
}

complete -o default -F _grader grader
