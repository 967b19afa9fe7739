# shellcheck shell=bash
# install_packages NAME...: installs those of the Debian packages that are missing, and says which.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. You need its equivalents of: $*" >&2
        return
    fi
    local name missing=() as_root=()
    for name in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null) == installed* ]] ||
            missing+=("$name")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing these Debian packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
