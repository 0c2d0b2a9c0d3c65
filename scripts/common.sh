# shellcheck shell=bash
# What the scripts share: installing, configuring and building. None of it writes to stdout, reads
# stdin or changes the working directory.
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# Debian's names. PACKAGE=PROGRAM is not needed when PROGRAM is on the PATH already.
build_packages=("g++=${CXX:-c++}" cmake=cmake ninja-build=ninja libcli11-dev libfmt-dev libhwy-dev
  librandom123-dev libstb-dev libtbb-dev libxxhash-dev libyaml-cpp-dev libzstd-dev nlohmann-json3-dev)
# shellcheck disable=SC2034 # The scripts that need them use it.
player_packages=(fonts-dejavu-core libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri libgles-dev
  libglfw3-dev libglm-dev libglx-dev libopengl-dev libopenxr-dev libx11-dev)
# shellcheck disable=SC2034
web_packages=(emscripten=emcmake fonts-dejavu-core libcpp-httplib-dev libglm-dev libssl-dev
  pkgconf=pkg-config xz-utils=xz)
# shellcheck disable=SC2034
android_headers=(android-liblog-dev android-libnativehelper-dev
  android-platform-frameworks-native-headers)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
has() { command -v "$1" >/dev/null; }

# fail STATUS MESSAGE
fail() {
  say "error: $2"
  exit "$1"
}

# Prints the comment at the top of the running script.
usage() { sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$0"; }

apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  say "installing with apt-get: $*"
  if ((EUID != 0)); then
    has sudo || return
    as_root=(sudo "${as_root[@]}")
  fi
  # One unreachable source fails the update, though the packages may come from another.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
}

# need PACKAGE[=PROGRAM]...
# Installs what is missing. Without apt it only checks the programs; CMake fetches the libraries.
need() {
  local entry installed='' missing=() use_apt=false
  if [[ -z ${FUZZYSIM_NO_INSTALL:-} ]] && has apt-get && has dpkg-query; then
    use_apt=true
    installed=$(dpkg-query -W -f ' ${Package}:${db:Status-Status} ' "${@%%=*}" 2>/dev/null) || true
  fi
  for entry; do
    if [[ $entry == *=* ]]; then
      has "${entry#*=}" && continue
      $use_apt || fail 3 "${entry#*=} is needed; install it and try again"
    fi
    if $use_apt && [[ $installed != *" ${entry%%=*}:installed "* ]]; then
      missing+=("${entry%%=*}")
    fi
  done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}" </dev/null >&2 ||
    fail 3 "could not install the packages. As root, run: apt-get install ${missing[*]}
Or set FUZZYSIM_NO_INSTALL=1, and CMake will fetch the libraries that it lacks."
}

# The Debian mirror that apt uses and the name of its release, if it has one.
debian_mirror() {
  # shellcheck disable=SC2016 # The field is apt's.
  apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Label: Debian' 2>/dev/null | sed -n 1p
}

# with_own_apt FOLDER TYPE COMMAND...
# Fills FOLDER, whole or not at all. COMMAND runs in a scratch folder and fills ./result. There, the
# array `apt` is an apt-get that knows only Debian's mirror, as a source of that TYPE, and that
# leaves the system alone.
# shellcheck disable=SC2030
with_own_apt() {
  local mirror
  [[ -z ${FUZZYSIM_NO_INSTALL:-} ]] && mirror=$(debian_mirror) && [[ $mirror ]] || return
  mkdir -p "${1%/*}"
  (
    scratch=$(mktemp -d "$1.XXXXXX")
    trap 'rm -rf -- "$scratch"' EXIT
    cd "$scratch" && mkdir -p lists archives/partial result && touch status
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror main" >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
      -o "Dir::State::Lists=$scratch/lists" -o "Dir::State::Status=$scratch/status"
      -o "Dir::Cache=$scratch" -o "Dir::Cache::Archives=$scratch/archives"
      -o "APT::Sandbox::User=$(id -un)")
    "${@:3}" && mv -T result "$1"
  ) </dev/null >&2
}

# shellcheck disable=SC2031 # with_own_apt calls it.
unpack_zstd_source() {
  say "getting the source of zstd"
  "${apt[@]}" update && "${apt[@]}" source --download-only libzstd &&
    tar -xf libzstd_*.orig.tar.?z -C result --strip-components=1
}

# Installs what the player for browsers needs, and sets `web_settings` for CMake. It needs zstd's
# source, which CMake fetches from GitHub if Debian's cannot be had.
need_web() {
  local folder=$root/.cache/zstd
  need "${web_packages[@]}"
  web_settings=(FUZZYSIM_WEB=ON)
  [[ -d $folder ]] || with_own_apt "$folder" deb-src unpack_zstd_source || true
  [[ ! -d $folder ]] || web_settings+=("FETCHCONTENT_SOURCE_DIR_ZSTD=$folder")
}

# Passes on a build's output, but nothing of one that had no work, and one line on a terminal.
show_progress() {
  local line erase=''
  while IFS= read -r line; do
    case $line in
      *'Re-checking globbed directories'* | 'ninja: no work to do.' | *'] Built target '*) continue ;;
    esac
    if [[ -t 2 && $line == \[* ]]; then
      erase=$'\r\e[K'
      printf '%s%.79s' "$erase" "$line"
    else
      printf '%s%s\n' "$erase" "$line"
      erase=''
    fi
  done
  printf '%s' "$erase"
} >&2

# configure FOLDER NAME=VALUE...
# Runs CMake unless the folder has these settings already. Its other settings stay as they are.
configure() {
  local folder=$1 setting before cached='' current=true
  shift
  if [[ -f $folder/CMakeCache.txt && (-f $folder/build.ninja || -f $folder/Makefile) ]]; then
    cached=$(sed -n 's/^\([A-Z_]*\):[A-Z]*=/\1=/p' "$folder/CMakeCache.txt")
  fi
  for setting; do
    [[ $'\n'$cached$'\n' == *$'\n'"$setting"$'\n'* ]] || current=false
  done
  $current && return
  # A setting that failed must not stay, or it would fail every later build.
  before=$(cat "$folder/CMakeCache.txt" 2>/dev/null) || true
  (run_cmake -B "$folder" "${@/#/-D}") && return
  if [[ $before ]]; then echo "$before" >"$folder/CMakeCache.txt"; else rm -f "$folder/CMakeCache.txt"; fi
  exit 3
}

run_cmake() {
  say "configuring"
  CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S "$root" --log-level=NOTICE "$@" \
    </dev/null >&2 || fail 3 "CMake could not configure the build"
}

# build FOLDER TARGET...
build() {
  cmake --build "$1" --parallel "$cores" --target "${@:2}" </dev/null 2>&1 | show_progress ||
    fail 3 "the build failed"
}

# build_release TARGETS [NAME=VALUE...]
# Builds in build/, one script at a time: both ends of a pipe may be scripts/fuzzysim.
build_release() {
  local targets
  read -ra targets <<<"$1"
  mkdir -p "$root/build"
  (
    if has flock; then flock 9 || true; fi
    need "${build_packages[@]}"
    configure "$root/build" CMAKE_BUILD_TYPE=Release "${@:2}"
    build "$root/build" "${targets[@]}" 9>&-
  ) 9>"$root/build/.lock"
}
