#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

# Keep the languages that your rubric allows; each one adds minutes to the build.
LANGUAGES=${LANGUAGES:-python javascript typescript java c cpp rust go csharp}
NODE_RELEASE=${NODE_RELEASE:-https://nodejs.org/dist/v22.14.0}

export DEBIAN_FRONTEND=noninteractive
cd /autograder/source

install_packages() {
    apt-get install -y --no-install-recommends "$@"
}

is_offered() {
    apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null
}

# Ubuntu 22.04's own Node.js is version 12, which is too old for the starters.
install_node() {
    if apt-cache policy nodejs | grep -E 'Candidate: (1[89]|[2-9][0-9])\.' >/dev/null; then
        install_packages nodejs node-typescript
    elif [ ! -x /usr/local/bin/node ]; then
        install_packages ca-certificates curl
        local archive
        archive="node-${NODE_RELEASE##*/}-linux-$(dpkg --print-architecture | sed s/amd64/x64/).tar.gz"
        curl -fsSL --retry 3 -O "$NODE_RELEASE/$archive"
        curl -fsSL --retry 3 "$NODE_RELEASE/SHASUMS256.txt" | sha256sum --check --ignore-missing
        tar -xzf "$archive" -C /usr/local --strip-components 1 --no-same-owner
        rm "$archive"
    fi
}

# Submissions run as another user than root, so everything is installed for every user.
apt-get update
installed=()
for language in $LANGUAGES; do
    case $language in
    python) install_packages python3 ;;
    javascript | typescript) install_node ;;
    java)
        # Ubuntu 22.04's default JDK is version 11.
        if is_offered openjdk-17-jdk-headless; then
            install_packages openjdk-17-jdk-headless
        else
            install_packages default-jdk-headless
        fi
        ;;
    c | cpp) install_packages g++ make ;;
    rust) install_packages cargo gcc libc6-dev ;;
    go) install_packages golang-go ;;
    csharp)
        if ! is_offered dotnet-sdk-8.0; then
            echo "warning: C# is left out, as this image has no package of the .NET SDK" >&2
            continue
        fi
        install_packages dotnet-sdk-8.0
        ;;
    *)
        echo "error: add a line to setup.sh that installs $language" >&2
        exit 1
        ;;
    esac
    installed+=("$language")
done
install -m 755 broadside /usr/local/bin/broadside

# One seed for the whole class, which only root can read. Put a file called `seed` in the zip to
# keep the same one when the image is built again.
[ -s seed ] || od -An -N16 -tx1 /dev/urandom | tr -d ' \n' >seed
chmod 600 seed
chmod 700 .

# A language that does not work, or a mistake in the rubric, fails this build, and not a student.
trial=$(mktemp -d)
printf '[[item]]\nname = "check"\ncheck = true\npoints = 1\n' >"$trial/rubric.toml"
for language in "${installed[@]}"; do
    broadside new "$language" "$trial/$language" >/dev/null
    broadside grade "$trial/$language" --gradescope --rubric "$trial/rubric.toml" \
        --results "$trial/results.json" >"$trial/feedback.txt"
    if ! grep -q '"status": "passed"' "$trial/results.json"; then
        cat "$trial/feedback.txt"
        echo "error: the $language starter does not work on this image" >&2
        exit 1
    fi
    echo "the $language starter works"
done
mkdir "$trial/empty"
broadside grade "$trial/empty" --gradescope --rubric rubric.toml --results "$trial/results.json" >/dev/null
rm -r "$trial"
