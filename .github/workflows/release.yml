name: release
on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup update stable
          rustup target add --toolchain stable x86_64-pc-windows-gnu
      # A binary needs the glibc that it was built with, so the build runs in the oldest system that it must run on.
      - name: Build the archives
        run: |
          docker run --rm --volume "$PWD:/ttt" --volume "$(rustc +stable --print sysroot):/rust:ro" \
            --env PATH=/rust/bin:/usr/sbin:/usr/bin:/sbin:/bin ubuntu:22.04 /ttt/.ci/release "$GITHUB_REF_NAME"
      - name: Publish them
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
