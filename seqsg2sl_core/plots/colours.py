"""One colour follows an object through every picture."""

# Paul Tol's colour-blind-safe hues, those of middle lightness, so that they show on white and on near black.
PALETTE = ("#0077bb", "#ee7733", "#009988", "#ee3377", "#33bbee", "#ddaa33", "#aa4499", "#999933", "#cc3311", "#999999")
_DARK = frozenset({"#0077bb", "#aa4499", "#cc3311"})


def object_colour(index: int) -> str:
    """The colour of the object at `index`, as #rrggbb."""
    return PALETTE[index % len(PALETTE)]


def label_ink(index: int) -> str:
    """Black or white, whichever reads better on the object's colour."""
    return "#ffffff" if object_colour(index) in _DARK else "#000000"
