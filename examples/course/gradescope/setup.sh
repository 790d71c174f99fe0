#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

# Keep the languages that your rubric allows. They must be installed for every user.
apt-get update
apt-get install -y python3 nodejs default-jdk-headless build-essential
# For C#, add dotnet-sdk-8.0. For TypeScript, add npm, and then run: npm install -g typescript@5

install -m 755 /autograder/source/broadside /usr/local/bin/broadside
broadside --version

# One seed for the whole class, which only root can read. Put a file called `seed` in the zip to
# keep the same one when the image is built again.
cd /autograder/source
umask 077
[ -s seed ] || od -An -N16 -tx1 /dev/urandom | tr -d ' \n' >seed
chmod 600 seed
chmod 700 .
