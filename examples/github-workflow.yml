# Copy this to .github/workflows/ttt.yml, and set the values under `env`.
# Put your teacher's coursework.toml at the top of the repository. Without one, write ours with
# `ttt coursework --out coursework.toml`.
name: ttt
on: [push, pull_request]

permissions:
  contents: read

env:
  TTT_REPOSITORY: https://example.org/ttt.git # where you get ttt from
  PROGRAM: zy12345.c
  MIN_MARK: 90 # the job fails below this mark

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Install ttt
        run: |
          rustup update stable
          cargo install --locked --git "$TTT_REPOSITORY" tictactoe
      - name: Check the program
        run: ttt check "$PROGRAM" --coursework coursework.toml --min-mark "$MIN_MARK" --format github
      - name: Write a report to read
        if: failure()
        run: ttt check "$PROGRAM" --coursework coursework.toml --format html > report.html || test $? -eq 1
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: report
          path: report.html
