#!/usr/bin/env bash
# The steps of action.yml. Inputs come in variables, so that none is ever read as a command.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
grader=$root/scripts/grader
bundled=$root
if [[ -n ${ARCHIVE:-} ]]; then
  grader=$root/build/unpacked/bin/grader
  bundled=$root/build/unpacked/share/grader
fi

case $1 in
  describe)
    digest=$(cd "$root" && find grader generators cmake CMakeLists.txt config.yaml -type f -print0 |
      sort -z | xargs -0 sha256sum /etc/os-release | sha256sum | cut -c 1-32)
    printf 'build=%s\nkey=grader-%s-%s\n' "$root/build" "$(uname -m)" "$digest" >>"$GITHUB_OUTPUT"
    ;;
  build)
    # shellcheck source=scripts/packages.sh
    source "$root/scripts/packages.sh"
    if [[ ${ARCHIVE:-} == https://* ]]; then
      curl --fail --silent --show-error --location --create-dirs --output "$root/build/grader.tar.gz" \
        --url "$ARCHIVE"
      ARCHIVE=$root/build/grader.tar.gz
    fi
    if [[ -n ${ARCHIVE:-} ]]; then
      unpack_release "$ARCHIVE" "$root/build/unpacked"
    elif [[ ${RESTORED:-} == true ]]; then
      install_build_packages
      touch "$root/build/grader.stamp"
    fi
    "$grader" --version
    ;;
  judge)
    mapfile -t paths < <(grep -v '^[[:space:]]*$' <<<"$FILES")
    # With --set named, nothing in the student's repository is taken for a problem or a setting.
    exec "$grader" judge --set "${SET:-$bundled}" --reveal "$REVEAL" --locale "$LOCALE" \
      --format github -- "$PROBLEM" "${paths[@]}"
    ;;
esac
