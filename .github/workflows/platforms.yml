# Tests and builds the app on each system. This workflow has not been run.
name: platforms
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, bin: .venv/bin, python: "3.11"}
          - {os: windows-latest, bin: .venv/Scripts, python: "3.13"}
          - {os: macos-latest, bin: .venv/bin, python: "3.14"}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/launch.py test -rs
      - run: ${{ matrix.bin }}/python -m pip install pyinstaller
      - run: ${{ matrix.bin }}/python packaging/freeze.py
      - uses: actions/upload-artifact@v4
        with:
          name: touchline-${{ matrix.os }}
          path: dist/
