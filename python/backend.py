"""Lets pip install rrbench from its source. The wheel is made by tools/release, so Go is needed."""

import subprocess
from email.parser import Parser
from pathlib import Path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    command = ["go", "run", "./tools/release", "-wheel", "-out", wheel_directory]
    return Path(subprocess.check_output(command, text=True).strip()).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = "rrbench-" + Parser().parsestr(Path("python/PKG-INFO").read_text())["Version"]
    archive = Path(sdist_directory, name + ".tar.gz")
    command = ["git", "archive", f"--prefix={name}/", "--add-file=python/PKG-INFO", f"--output={archive}", "HEAD"]
    subprocess.check_call(command)
    return archive.name
