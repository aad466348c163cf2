"""Pictures made small enough for a model, upright and without their metadata."""

from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageOps

from connectors.documents.formats import FileContent

LONGEST_SIDE = 1_024
"""In pixels. `connectors/models.py` reserves for a picture of this size."""


def read(data: bytes) -> FileContent:
    try:
        return FileContent(picture=encoded(Image.open(BytesIO(data), formats=("JPEG", "PNG", "GIF", "WEBP"))))
    except Image.DecompressionBombError:
        raise MemoryError from None


def encoded(image: Image.Image) -> str:
    """A picture as a JPEG in base64, on white where it was transparent."""
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    flat, saved = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(saved, "JPEG", quality=80)
    return b64encode(saved.getvalue()).decode()
