#!/usr/bin/env bash
# Runs the tests with Windows builds of Python and every library, under Wine. Run as root on Debian or Ubuntu.
#   packaging/wine.sh [arguments of pytest]
# Needs debootstrap, micromamba and uv. TOUCHLINE_WINE names the folder that it fills, about 4 GB.
set -euo pipefail
clone=$(realpath "$(dirname "$0")/..")
root=${TOUCHLINE_WINE:-$HOME/.cache/touchline/wine}
python=$root/opt/python

# Wine 8 lacks a library that Rust wheels need, so this takes Debian 13's Wine 10.
if [[ ! -e $root/ready ]]; then
    mkdir -p "$root"
    debootstrap --variant=minbase trixie "$root"
    chroot "$root" apt-get install -y -qq --no-install-recommends wine wine64 fonts-dejavu-core
    micromamba create -y -q --platform win-64 -p "$python" -c conda-forge python=3.11
    touch "$root/ready"
fi
# From 6.10, Qt needs the ICU of Windows itself, which Wine lacks.
uv pip install -q --python-platform windows --python-version 3.11 --target "$python/Lib/site-packages" \
    --reinstall-package touchline "${clone}[test]" "PySide6-Essentials<6.10" "PySide6-Addons<6.10"

mkdir -p "$root/clone"
# The mounts are private, so they go when the run ends. Wine counts the processors in /sys.
# It passes on a QT_ variable only under the prefix WINE.
unshare --mount bash -euc '
    root=$1 clone=$2; shift 2
    mount --rbind /dev "$root/dev"; mount -t proc proc "$root/proc"; mount -r -t sysfs sys "$root/sys"
    mount --bind "$clone" "$root/clone"
    exec chroot "$root" env -i -C /clone HOME=/root XDG_RUNTIME_DIR=/tmp LANG=C.UTF-8 PATH=/usr/bin WINEDEBUG=-all \
        WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml=" WINEPATH="Z:\\opt\\python;Z:\\opt\\python\\Library\\bin" \
        WINEQT_QPA_FONTDIR="Z:\\usr\\share\\fonts\\truetype\\dejavu" \
        wine /opt/python/python.exe -m pytest -p no:cacheprovider -rs "$@"
' bash "$root" "$clone" "$@" </dev/null 2>&1 | cat
