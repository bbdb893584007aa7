# shellcheck shell=bash
# Installs missing Debian packages. Sourced by the other scripts; it writes only to standard error.

is_installed() {
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

is_available() {
  [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# A need is a list of alternatives, such as 'libboost1.81-dev|libboost-dev'. One that starts with /
# is a command, which may have come from anywhere.
is_met() {
  local alternatives alternative
  IFS='|' read -ra alternatives <<<"$1"
  for alternative in "${alternatives[@]}"; do
    if [[ $alternative == /* ]]; then
      command -v "${alternative#/}" >/dev/null && return 0
    else
      is_installed "$alternative" && return 0
    fi
  done
  return 1
}

# The first alternative that can be installed or, failing that, the last.
package_for() {
  local alternatives alternative
  IFS='|' read -ra alternatives <<<"$1"
  for alternative in "${alternatives[@]}"; do
    if [[ $alternative != /* ]] && is_available "$alternative"; then break; fi
  done
  echo "$alternative"
}

installed_any=0

install_packages() {
  local need missing=() packages=()
  for need in "$@"; do is_met "$need" || missing+=("$need"); done
  ((${#missing[@]} > 0)) || return 0
  for need in "${missing[@]}"; do packages+=("$(package_for "$need")"); done
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Going on, in the hope that it has its own: ${packages[*]}" >&2
    return 0
  fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "Some packages are missing. As root, run: apt-get install ${packages[*]}" >&2
    return 3
  fi
  echo "Installing missing packages: ${packages[*]}" >&2
  as_root apt-get update -qq </dev/null >&2 || echo "Could not refresh the package lists." >&2
  packages=()
  for need in "${missing[@]}"; do packages+=("$(package_for "$need")"); done
  if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove \
    --no-install-recommends -o DPkg::Lock::Timeout=120 "${packages[@]}" </dev/null >&2; then
    echo "Could not install them. As root, run: apt-get install ${packages[*]}" >&2
    return 3
  fi
  installed_any=1
}

install_build_packages() {
  # Boost's versions conflict with one another, so one that is already there is kept.
  # Version 1.74, the only one of Ubuntu 22.04, needs its filesystem library too.
  local boost='libboost1.83-dev|libboost1.81-dev|libboost1.88-dev'
  boost+='|libboost-filesystem1.74-dev|libboost-dev'
  if is_installed libboost1.74-dev; then boost=libboost-filesystem1.74-dev; fi
  install_packages g++ '/cmake|cmake' '/ninja|ninja-build' '/pkg-config|pkgconf' "$boost" \
    libarchive-dev libcctz-dev libcli11-dev libfmt-dev libkainjow-mustache-dev libmd4c-dev \
    libmd4c-html0-dev libpugixml-dev libseccomp-dev libsodium-dev libspdlog-dev libutf8proc-dev \
    libtree-sitter-dev libxml2-dev libyaml-cpp-dev nlohmann-json3-dev tzdata '/npm|npm'
  install_accelerators
}

# These only make submissions link, and fixes compile, sooner: not worth a password prompt.
install_accelerators() {
  local tool
  for tool in mold tcc; do
    if ((EUID == 0 || installed_any)) && is_available $tool; then install_packages $tool || true; fi
  done
}

# unpack_release ARCHIVE FOLDER: in place of a build, unpacks what scripts/release made.
unpack_release() {
  mkdir -p "$2" && tar --extract --file="$1" --directory="$2" --strip-components=1 &&
    install_packages g++ tzdata && install_accelerators
}

install_server_packages() {
  install_packages 'libcurl4-openssl-dev|libcurl4-gnutls-dev' libcjose-dev libjansson-dev \
    libjs-codemirror libjs-katex libnats-dev libpq-dev libsqlite3-dev libssl-dev
}

# What problems with unit tests run on.
install_frameworks() {
  install_packages python3-pytest junit5 'libcatch2-dev|catch2' libgtest-dev libgmock-dev
}

# The linters, and what the server's tests use. Run it from the top of the checkout.
install_node_packages() {
  install_packages '/node|nodejs' '/npm|npm'
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    npm ci --no-audit --no-fund --loglevel=error >&2
  fi
}

# Puts the programs of those packages on PATH without installing them, which would start services.
unpack_programs() {
  local package folder=${XDG_CACHE_HOME:-$HOME/.cache}/grader-test-tools
  for package in "$@"; do
    [[ -d $folder/$package ]] || (
      is_available "$package" || as_root apt-get update -qq </dev/null >&2
      mkdir -p "$folder" && cd "$folder" && apt-get download -qq "$package" >&2 &&
        dpkg-deb --extract "$package"_*.deb unpacked && mv unpacked "$package" && rm "$package"_*.deb
    ) || return
    PATH=$PATH:$folder/$package/usr/bin:$folder/$package/usr/sbin
  done
}

# The database and the broker that tests and benchmarks start for themselves.
install_services() {
  if ! compgen -G '/usr/lib/postgresql/*/bin/postgres' >/dev/null; then
    install_packages '/initdb|postgresql'
  fi
  command -v nats-server >/dev/null || unpack_programs nats-server
}

# The line of sources.list for a release of Debian, from the mirror that this machine uses.
debian_source() {
  local mirror
  is_available mmdebstrap || as_root apt-get update -qq </dev/null >&2
  # shellcheck disable=SC2016 # apt expands this
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' \
    'Identifier: Packages' | sed -n 1p)
  [[ -z $mirror ]] || echo "deb $mirror $1 main"
}
