name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable
      - run: cargo test --locked

  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  programs:
    if: github.ref_type == 'tag'
    needs: [test, checks]
    strategy:
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --release --locked
      - run: pipx run maturin build --release --out wheels
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ runner.os }}-${{ runner.arch }}
          path: |
            target/release/plyground
            target/release/plyground.exe
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ runner.os }}-${{ runner.arch }}
          path: wheels

  page-and-extension:
    if: github.ref_type == 'tag'
    needs: [test, checks]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: npm --prefix web run build
      - run: npm --prefix editors/vscode ci && npm --prefix editors/vscode run package
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: editors/vscode/plyground.vsix
