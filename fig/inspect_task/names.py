"""The names under which Inspect registers what is defined here."""

from inspect_ai._util.package import get_installed_package_name


def registered(name: str) -> str:
    """Inspect adds "fig/" itself, but not in an editable install of fig-elicit."""
    return name if get_installed_package_name(registered) else f"fig/{name}"
