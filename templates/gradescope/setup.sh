#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")"
# Where the sandbox has only file modes to go by, these keep the tests from submissions.
chmod o-rwx .
export XDG_CACHE_HOME=$PWD/cache

# shellcheck source=scripts/packages.sh
source grader/scripts/packages.sh
# shellcheck disable=SC2046  # the file is a list of words
install_packages '/python3|python3' $(cat packages.txt)
if [[ -f grader.tar.gz ]]; then
  unpack_release grader.tar.gz grader
  ln -sf ../bin/grader grader/scripts/grader
fi
chmod +x grader/scripts/grader
mapfile -t problems <problems.txt
grader/scripts/grader cache warm --config settings.yaml "${problems[@]}"
