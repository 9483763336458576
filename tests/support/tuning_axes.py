"""CMA-ES draws its candidates along eigenvectors, which are not unique: each processor's LAPACK picks its own."""

from pathlib import Path

import numpy as np

STORED = Path(__file__).parents[1] / "formats" / "tuning-axes-1.npy"


def use_the_released_axes(monkeypatch):
    """Those that the release picked for the stored tuning's second round. They must be eigenvectors here too."""
    stored = np.load(STORED)

    def eigh(covariance):
        unit = np.eye(len(covariance))
        axes = unit if np.array_equal(covariance, unit) else stored
        values = np.diag(axes.T @ covariance @ axes)
        np.testing.assert_allclose(covariance @ axes, axes * values, atol=1e-12)
        return values, axes

    monkeypatch.setattr(np.linalg, "eigh", eigh)
