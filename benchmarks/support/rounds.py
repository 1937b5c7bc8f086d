"""Compares costs that are small beside the machine's drift, from rounds in which the cases take turns."""

import numpy as np
from scipy.stats import bootstrap


def share(rounds, case, of, base):
    """What `case` adds to `base`, as a share of what `of` adds; by the medians, with 95% confidence."""
    added = np.array([[each[name] - each[base] for each in rounds] for name in (case, of)])

    def ratio(own, other, axis=-1):
        return np.median(own, axis) / np.median(other, axis)

    low, high = bootstrap(added, ratio, paired=True, method="percentile", rng=0).confidence_interval
    own, other = np.median(added, 1)
    return (
        f"{case}: {own:.2f} ms against {other:.2f} for {of}, or {own / other:.2f} ({low:.2f} to {high:.2f})"
    )
