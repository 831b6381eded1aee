"""How this copy was installed and started."""

import os
import sys
from pathlib import Path

PREFIX = Path(sys.prefix)


def is_cached() -> bool:
    """Whether uvx or `pipx run` made this environment. Both keep theirs in a tagged cache."""
    return any((folder / "CACHEDIR.TAG").is_file() for folder in list(PREFIX.resolve().parents)[:2])


def is_put_on_path_by_uvx() -> bool:
    first, separator, _ = os.environ.get("PATH", "").partition(os.pathsep)
    settings = PREFIX / "pyvenv.cfg"
    if not separator or Path(first).parent.resolve() != PREFIX.resolve() or not settings.is_file():
        return False
    # `uv run --with` lays an environment over the project's, and its Python is the one that the user means.
    if b"extends-environment" in settings.read_bytes():
        return False
    # uvx takes the environment of `uv tool install` where there is one.
    return is_cached() or (PREFIX / "uv-receipt.toml").is_file()


def describe_origin() -> str:
    """As JSON, for pkg/init/origin.ts."""
    import json
    from importlib.metadata import distribution

    package = distribution("ax-check")
    # pipx may install through uv.
    is_uv = (package.read_text("INSTALLER") or "").strip() == "uv" and not (PREFIX / "pipx_metadata.json").is_file()
    return json.dumps(
        {
            "version": package.version,
            "tool": "uv" if is_uv else "pipx",
            "isOnDemand": is_cached() or is_put_on_path_by_uvx(),
            "url": json.loads(package.read_text("direct_url.json") or "{}").get("url"),
        }
    )
