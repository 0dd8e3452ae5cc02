# Copy this to .github/workflows/ttt.yml, and set the two values under `env`.
name: ttt
on: [push, pull_request]

permissions:
  contents: read

env:
  TTT_REPOSITORY: https://example.org/ttt.git # where you get ttt from
  PROGRAM: zy12345.c

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install ttt
        run: |
          rustup update stable
          cargo install --locked --git "$TTT_REPOSITORY" tictactoe
      - name: Check the program
        run: ttt check --program "$PROGRAM" --format github
      - name: Write a report to read
        if: failure()
        run: ttt check --program "$PROGRAM" --format html > report.html || test $? -eq 1
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: report
          path: report.html
