"""Times as people read them."""


def stamp(seconds: float) -> str:
    """As a player shows it: "2:05", "1:02:05"."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes > 59 else f"{minutes}:{rest:02}"
    )


def precise(seconds: float) -> str:
    """To a tenth of a second: "2:05.3"."""
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
