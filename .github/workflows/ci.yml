name: ci
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup update stable
      # This comes first, since it is quick and shows a changed display as a diff at the snapshot's line.
      - name: Compare the display with the snapshots
        run: cargo run --locked -- check --format github
      # The page's tests use the runner's Chromium, whose sandbox needs the user namespaces that Ubuntu 24.04 restricts.
      - name: Let Chromium start
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # A test that needs a tool which the runner lacks, such as wine, says SKIPPED. .ci/run installs them all.
      - name: Run the tests
        run: cargo test --locked
