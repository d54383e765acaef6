"""Segments an image by normalized cut (Shi and Malik, 2000). Needs Pillow.

Usage: python segment_image.py OUT.png [IMAGE [SEGMENTS]]

Pixels are nodes. Neighbouring pixels are joined, the more strongly the more alike their colours.
"""

import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

import cutset

Pixels = NDArray[np.float64]
WEAKEST = 1e-4  # Keeps a speck of noise from being a segment that costs nothing.


def noisy_shapes() -> Image.Image:
    """A disc and a rectangle on a plain ground."""
    y, x = np.mgrid[:120, :200]
    pixels = np.full((120, 200, 3), 200.0)
    pixels[np.hypot(x - 55, y - 60) < 38] = (190, 70, 60)
    pixels[25:100, 115:180] = (60, 100, 180)
    pixels += np.random.default_rng(0).normal(0, 25, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def pixel_edges(pixels: Pixels) -> NDArray[np.float64]:
    """Rows of (pixel, pixel to its right or below, weight)."""
    number = np.arange(pixels[..., 0].size).reshape(pixels.shape[:2])
    sources = np.concatenate([number[:, :-1].ravel(), number[:-1].ravel()])
    targets = np.concatenate([number[:, 1:].ravel(), number[1:].ravel()])
    colours = pixels.reshape(-1, 3)
    contrast = ((colours[sources] - colours[targets]) ** 2).sum(axis=1)
    return np.column_stack([sources, targets, np.exp(-contrast / (contrast.mean() or 1)) + WEAKEST])


def main(output: str, path: str = "", segments: str = "3") -> None:
    image = Image.open(path).convert("RGB") if path else noisy_shapes()
    pixels = np.asarray(image.filter(ImageFilter.MedianFilter()), float)

    result = cutset.partition(pixel_edges(pixels), k=int(segments), objective="ncut")
    print(result)

    labels = result.labels.reshape(pixels.shape[:2])
    means = np.array([pixels[labels == part].mean(axis=0) for part in range(result.parts)])
    Image.fromarray(means[labels].astype(np.uint8)).save(output)


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 4 else sys.exit(__doc__)
