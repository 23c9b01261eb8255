# shellcheck shell=bash
# Finds or installs the tools and libraries that ./dev needs. `provide GROUP...` is the way in.

: "${root:?the project folder}"
conda_prefix=$root/.cache/toolchain
linters_prefix=$root/.cache/linters
node_prefix=$root/.cache/node
neovim_prefix=$root/.cache/neovim
python_prefix=$root/.cache/python
machine_python=$(command -v python3 || true) # before a toolchain's own hides it
python= # one that can build the module, once `provide python` has found it

# Debian's compiler of libraries for Arm, where that is not the machine's own.
cross_compiler=
if [[ $HOSTTYPE == x86_64 ]]; then cross_compiler=aarch64-linux-gnu-g++; fi

apt_packages() {
  case $1 in
    build)
      echo g++ cmake ninja-build antlr4 libantlr4-runtime-dev llvm-19-dev libzstd-dev zlib1g-dev \
        libcli11-dev libedit-dev libutf8proc-dev nlohmann-json3-dev libfmt-dev libevent-dev libuchardet-dev gettext \
        clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 esbuild \
        ${cross_compiler:+g++-aarch64-linux-gnu}
      ;;
    test) echo "$(if is_debian bookworm; then echo catch2; else echo libcatch2-dev; fi)" python3 ${cross_compiler:+qemu-user} ;;
    peers) echo gnugo pgn-extract ;;
    browser) echo chromium fonts-dejavu-core ;;
    package) echo dpkg-dev file ;;
    bench) echo stockfish fairy-stockfish gnugo ;;
    clang) echo clang-19 clang-tidy-19 clang-format-19 libclang-rt-19-dev git ;;
  esac
}

conda_packages() {
  case $1 in
    build)
      echo cxx-compiler c-compiler binutils cmake ninja antlr=4.13.1 antlr-cpp-runtime=4.13.1 llvmdev=19.1.7 \
        cli11 libedit libutf8proc nlohmann_json fmt zlib libevent uchardet gettext-tools
      ;;
    test) echo catch2 python ;;
    clang) echo clangxx=19 clang-tools=19 compiler-rt=19 ;;
    python) echo pip nanobind=2 scikit-build-core=1 numpy gymnasium dask-core distributed chess ;;
    python_linters) echo ruff=0.16 mypy=2.3 shellcheck ;;
  esac
}

has() { command -v "$1" >/dev/null; }

# The name under which version 19 of a clang tool is installed.
llvm_tool() { if [[ $toolchain != conda ]] && has "$1-19"; then echo "$1-19"; else echo "$1"; fi; }

explain_requirements() {
  cat >&2 <<EOF

dev: gamec cannot be built with what is installed. Do one of these, then run ./dev again.
  On Debian 12 or 13, as root:
    apt-get install --no-install-recommends $(apt_packages build) $(apt_packages test)
  Anywhere, without root: put micromamba, mamba or conda on the PATH, and remove build/.
    ./dev then installs from conda-forge, into .cache/ and nowhere else.
  By hand: a C++20 compiler, CMake 3.25, LLVM 19.1, the ANTLR 4 tool with its C++ runtime, CLI11, fmt,
    nlohmann json, libedit, libevent, uchardet, utf8proc and gettext; for the tests, Catch2 and Python 3.11.
EOF
  exit 1
}

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

missing_apt_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == ii* ]] || echo "$package"
  done
}

is_debian() { has apt-get && grep -qsx "VERSION_CODENAME=$1" /etc/os-release; }

# Other releases lack LLVM 19, or pair ANTLR's tool with a runtime that cannot read its output.
apt_will_do() { is_debian bookworm || is_debian trixie; }

can_sudo() { has sudo && sudo -n true 2>/dev/null; }

choose_toolchain() {
  local packages
  read -ra packages <<<"$(apt_packages build)"
  if [[ -d $conda_prefix ]]; then
    echo conda
  elif apt_will_do && { [[ $EUID == 0 || -z $(missing_apt_packages "${packages[@]}") ]] || can_sudo; }; then
    echo apt
  elif [[ ! -f $root/build/cmake_install.cmake ]] && conda_program >/dev/null; then
    echo conda
  elif apt_will_do && has sudo && [[ -t 2 ]]; then
    echo apt
  else
    echo system
  fi
}

apt_install() {
  local missing as_root=(env DEBIAN_FRONTEND=noninteractive)
  mapfile -t missing < <(missing_apt_packages "$@")
  [[ ${#missing[@]} == 0 ]] && return
  if [[ $EUID != 0 ]]; then as_root=(sudo "${as_root[@]}"); fi
  echo "dev: installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || true # one broken source need not stop the rest
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" || explain_requirements
}

# conda_install PREFIX PACKAGE...
conda_install() {
  local prefix=$1 verb=create program
  shift
  grep -qsxF "$*" "$prefix/installed" && return
  program=$(conda_program) || {
    echo "dev: install $*; or put micromamba, mamba or conda on the PATH, and ./dev will"
    exit 1
  }
  if [[ -d $prefix/conda-meta ]]; then verb=install; fi
  echo "dev: installing $* from conda-forge into $prefix"
  "$program" "$verb" -y -q -p "$prefix" --override-channels -c conda-forge "$@"
  echo "$*" >>"$prefix/installed"
}

# What activating the environment would do: its scripts name the compilers and their flags.
enter_conda() {
  local script
  export CONDA_PREFIX=$conda_prefix PATH=$conda_prefix/bin:$PATH
  set +eu
  for script in "$conda_prefix"/etc/conda/activate.d/*.sh; do
    # shellcheck disable=SC1090
    source "$script" >/dev/null
  done
  set -eu
}

# Debian has no ruff of this version, so these come from conda-forge whatever builds the project.
provide_python_linters() {
  local packages
  read -ra packages <<<"$(conda_packages python_linters)"
  if conda_program >/dev/null || ! { has ruff && has mypy && has shellcheck; }; then
    conda_install "$linters_prefix" "${packages[@]}"
    PATH=$linters_prefix/bin:$PATH
  fi
}

# Debian has no nanobind or Gymnasium. A module that is built with conda-forge's Python also suits the machine's
# own, if their versions are the same.
# shellcheck disable=SC2034 # ./dev reads $python
provide_python() {
  local packages version
  read -ra packages <<<"$(conda_packages python)"
  version=$("${machine_python:-false}" -c 'import sys; print("%d.%d" % max(sys.version_info[:2], (3, 11)))') || version=3.11
  if conda_program >/dev/null; then
    conda_install "$python_prefix" "python=$version" "${packages[@]}"
    python=$python_prefix/bin/python
  elif python3 -c 'import chess, distributed, gymnasium, nanobind, pip, scikit_build_core' 2>/dev/null; then
    python=$(command -v python3)
  else
    echo "dev: the Python package is left out. It needs micromamba, mamba or conda on the PATH, or a python3 with"
    echo "  nanobind, scikit-build-core, gymnasium, distributed and chess."
  fi
}

# The linters of TypeScript, what drives the browser in tests, and what packs the editor's extension. Debian 12's
# Node.js is too old for them.
provide_node() {
  local folder
  if ! has npm || ! node -e 'process.exit(Number(parseInt(process.versions.node) < 20))'; then
    if [[ $toolchain == apt ]] && ! is_debian bookworm; then
      apt_install nodejs npm
    else
      conda_install "$node_prefix" nodejs=22
      PATH=$node_prefix/bin:$PATH
    fi
  fi
  for folder in "$root/tools" "$root/editors/vscode"; do
    if [[ ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]]; then
      npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund
    fi
  done
  PATH=$root/tools/node_modules/.bin:$PATH
}

# The language server is tested through it. Debian 12's is too old.
provide_neovim() {
  if conda_program >/dev/null; then
    conda_install "$neovim_prefix" nvim
    export GAMEC_NEOVIM=$neovim_prefix/bin/nvim
  fi
}

# Only Debian's packages can build pages, so only with them is there anything for a browser to test.
provide_tests() {
  provide build test python neovim
  if [[ $toolchain == apt ]]; then provide browser peers node; fi
}

provide() {
  local group packages
  toolchain=${GAMEC_TOOLCHAIN:-$(choose_toolchain)}
  for group in "$@"; do
    if [[ $group =~ ^(python_linters|python|node|neovim)$ ]]; then
      "provide_$group"
    elif [[ $toolchain == apt ]]; then
      read -ra packages <<<"$(apt_packages "$group")"
      apt_install "${packages[@]}"
    elif [[ $toolchain == conda ]]; then
      read -ra packages <<<"$(conda_packages "$group")"
      conda_install "$conda_prefix" "${packages[@]}"
    fi
  done >&2 </dev/null
  if [[ $toolchain == conda ]]; then enter_conda; fi
  has cmake || explain_requirements
}
