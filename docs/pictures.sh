#!/usr/bin/env bash
# Takes the pictures of the manual again. Needs gcc, Chromium and chromedriver.
set -euo pipefail
cd "$(dirname "$0")/.."
TTT_PICTURES=1 TTT_NO_SKIP=1 cargo test --test all -- --include-ignored a_student_saves two_people_play
