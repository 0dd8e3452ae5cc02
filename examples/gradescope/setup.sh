#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Zip it with run_autograder, the Linux `ttt`
# and, if you have one, your coursework.toml.
set -euo pipefail

if ! command -v gcc >/dev/null || [ ! -e /usr/include/stdio.h ]; then
    apt-get update
    apt-get install --yes --no-install-recommends gcc libc6-dev
fi

# A zip made on Windows keeps no permissions. A missing `ttt` should fail the build, not each submission.
ttt="${AUTOGRADER:-/autograder}/source/ttt"
chmod +x "$ttt"
"$ttt" --version
