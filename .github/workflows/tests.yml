name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The README's test command, as each system's user types it.
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      UV_LOCKED: "1"
      UV_PYTHON_DOWNLOADS: never
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux' # One test opens a real window.
        run: sudo apt-get update -qq && sudo apt-get install -y -qq xvfb xdotool
      - run: python3 -m pip install -qU --no-user --target .uv uv; .uv/bin/uv run --all-extras pytest -n 2
      - if: runner.os == 'Windows'
        shell: cmd
        env:
          PIP_USER: "yes" # As the Microsoft Store's Python has it.
        run: python3 -m pip install -qU --no-user --target .uv uv && .uv\bin\uv run wumpus run

  # The oldest versions of the dependencies that pyproject.toml allows.
  oldest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python3 -m pip install -qU --no-user --target .uv uv
      - run: .uv/bin/uv run --isolated --resolution lowest-direct --all-extras pytest -n 2
