# Usage, in new mount, network and process namespaces: in-wine.sh DEBIAN DIR [NAME=VALUE...] wine COMMAND...
# The mounts, and whatever Wine leaves running, end with the namespaces.
set -e
debian=$1
shift
mount -t proc proc "$debian/proc"
mount --rbind /dev "$debian/dev"
mount --rbind /sys "$debian/sys"
mount -t tmpfs tmpfs "$debian/tmp"

exec chroot "$debian" /usr/bin/env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 HOME=/root XDG_RUNTIME_DIR=/tmp \
  WINEPREFIX=/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' WINEPATH='C:\node' sh -c '
    ip link set lo up
    mkdir -p /prefix
    if [ "$1" != . ]; then
      # S: is a second name for C:, as after `subst S: C:\`, which does nothing in Wine.
      ln -sfn ../drive_c /prefix/dosdevices/s:
      cd "/prefix/drive_c/$1"
    fi
    shift
    # Node for Windows cannot write to a Linux pipe or terminal, so its output goes through a file.
    : >/tmp/output
    env "$@" </dev/null >>/tmp/output 2>&1 &
    command=$!
    tail -n +1 -f --pid=$command /tmp/output
    wait $command
    status=$?
    wineserver --kill
    wineserver --wait
    exit $status
  ' sh "$@"
