"""What to say when an optional library is missing."""


def how_to_install(extra: str) -> str:
    return (
        f"this needs the {extra} extra. In the project's folder, start the command with "
        f'`.uv/bin/uv run --extra {extra}`; or, where there is pip, run `pip install ".[{extra}]"`'
    )
