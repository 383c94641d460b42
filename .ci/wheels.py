"""Resolves the default install for other platforms, from wheels alone, and checks that it has no torch."""

import os
import subprocess
import sys

PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "aarch64-manylinux_2_28", "x86_64-manylinux_2_28")

for platform in PLATFORMS:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--only-binary=:all:", "--no-header"]
    command += ["--no-annotate", "--quiet", "--python-version=3.11", f"--python-platform={platform}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    pins = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout.split()
    if any(pin.startswith("torch") for pin in pins):
        sys.exit(f"{platform}: the default install needs torch")
    print(f"{platform}: {len(pins)} wheels")
