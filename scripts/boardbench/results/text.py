"""Numbers and names as they are shown. A number that is not known is shown as nothing."""

import math
import re
from collections.abc import Callable, Iterable

_TIME_UNITS = ((3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
_BYTE_UNITS = ((1e9, "GB"), (1e6, "MB"), (1e3, "kB"))
# As in API_TOKEN=abc, AWS_SECRET_ACCESS_KEY="a b" and --password=abc, but not max_tokens=5.
_SECRET = re.compile(
    r"""(
        (?<![A-Za-z0-9])
        (?: (?i: [a-z]*(?:token|secret|password|passwd|passphrase|credentials?)|api[-_]?key )
            (?:[-_][\w-]*)?
          | [A-Z0-9]+_(?:KEY|PASS|AUTH) )
        =
    ) (?: '[^']*' | "[^"]*" | [^\s'";&|] | ['"](?=[^\s;&|]) )+""",
    re.VERBOSE,
)


class Shown(str):
    """Text that remembers the numbers that it rounds, for sorting a table and for its CSV."""

    values: tuple[float, ...]
    unit: str

    def __new__(cls, words: str = "", *values: float, unit: str = "") -> "Shown":
        shown = super().__new__(cls, words)
        shown.values, shown.unit = values, unit
        return shown


Show = Callable[[float], Shown]


def printable(name: str) -> str:
    """The name on one line, with control characters spelt out."""
    if name.isprintable():
        return name
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)


def masked(words: str) -> str:
    """The text with *** for the value of each variable that is named like a secret."""
    return _SECRET.sub(r"\1***", words) if "=" in words else words


def slug(name: str) -> str:
    """For a file's name or an anchor."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]


def listed(names: Iterable[str], most: int = 6) -> str:
    """As in "a, b and c", each name once."""
    unique = list(dict.fromkeys(names))
    if len(unique) > most:
        unique[most - 1 :] = [f"{len(unique) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(unique[:-1]), *unique[-1:])))


def count(value: int | None) -> Shown:
    """Every digit, however many."""
    return Shown() if value is None else Shown(f"{value:,}", value)


def counted(value: int, noun: str) -> str:
    return f"{value:,} {noun}{'' if value == 1 else 's'}"


def number(value: float) -> Shown:
    """Three significant digits, never with an exponent."""
    if not math.isfinite(value):
        return Shown()
    if value == 0:
        return Shown("0", 0)
    rounded = float(f"{value:.3g}")
    decimals = max(0, 2 - math.floor(math.log10(abs(rounded))))
    return Shown(f"{rounded:,.{decimals}f}", value)


def whole(value: float) -> Shown:
    return count(round(value)) if math.isfinite(value) else Shown()


def plain(value: float) -> Shown:
    """A setting, with the digits that its user gave it."""
    return Shown(f"{value:,.12g}", value)


def seconds(value: float) -> Shown:
    if not 0 < value < math.inf:
        return Shown()
    rounded = float(f"{value:.3g}")
    size, unit = next((pair for pair in _TIME_UNITS if rounded >= pair[0]), _TIME_UNITS[-1])
    return Shown(f"{number(value / size)} {unit}", value, unit="s")


def memory(value: float) -> Shown:
    if not 0 < value < math.inf:
        return Shown()
    size, unit = next((pair for pair in _BYTE_UNITS if value >= pair[0]), _BYTE_UNITS[-1])
    return Shown(f"{number(value / size)} {unit}", value, unit="bytes")


def factor(value: float) -> Shown:
    return Shown(f"{number(value)}×", value) if math.isfinite(value) else Shown()


def figure(value: float) -> Shown:
    """A number of the user's: a whole one in full, and any other to four digits."""
    if isinstance(value, int):
        return count(value)
    if not math.isfinite(value):
        return Shown()
    return Shown(f"{value:,.0f}" if value % 1 == 0 or abs(value) >= 1e4 else f"{value:.4g}", value)


def change(ratio: float) -> Shown:
    percentage = 100 * (ratio - 1)
    return Shown(f"{percentage:+.1f}%", percentage, unit="%") if math.isfinite(ratio) else Shown()


def percent(share: float) -> Shown:
    """A share that is nearly all, or nearly none, is not rounded to it."""
    if not math.isfinite(share):
        return Shown()
    words = f"{100 * share:.1f}".removesuffix(".0")
    if 0.999 < share < 1:
        words = ">99.9"
    elif 0 < share < 0.001:
        words = "<0.1"
    return Shown(f"{words}%", 100 * share, unit="%")


def interval(low: float, high: float, show: Show) -> Shown:
    first, last = show(low), show(high)
    if not (first and last):
        return Shown()
    return Shown(f"{first} – {last}", *first.values, *last.values, unit=first.unit)


def exact(value: object) -> str:
    """For a file: every digit of a count, and those of a measure that could mean anything."""
    return f"{value:.9g}" if isinstance(value, float) else str(value)
