# Builds each wheel on its own system and tests it there. A tag such as v0.2.0 also publishes: see docs/releasing.md.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: &systems [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2014"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.system }}
          path: dist

  test:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        system: *systems
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: dist-${{ matrix.system }}
          path: dist
      - name: Install the wheel and score a game
        run: |
          python -m pip install --upgrade pip
          python -m pip install --only-binary :all: dist/*.whl
          [[ $(echo 1 2 3 4 1 2 3 4 1 2 | diceyut) == 190* ]]
      - name: Test it
        run: |
          python -m pip install --group test 'diceyut[notebook]'
          python -m pytest --ignore tests/show/test_jupyterlab.py

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: 3.14t
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Install it on free-threaded Python, and test it with the GIL off
        run: |
          python -m pip install dist/*.tar.gz hypothesis pandas pytest
          python -m pytest tests/{package/test_platforms,solving/test_classic,work/test_limits,batch/test_arrays}.py
      - name: A tag must name the version in Cargo.toml
        if: github.ref_type == 'tag'
        run: test -f "dist/diceyut-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-source
          path: dist

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [test, sdist]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
