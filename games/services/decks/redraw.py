"""A program that reads anybody's file and writes a small WebP of its pixels, with nothing else that the file held.

It is a process of its own so that the system can cap its memory, and a decoder that hangs or crashes harms no match.
"""

import io
import os
import resource
import sys
from contextlib import suppress
from enum import IntEnum

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF", "BMP")
MAX_MEGAPIXELS = 52
MAX_MEMORY_BYTES = 768 * 1024 * 1024
# On a printed card that is 220 dots to the inch.
SIDE = 480
MAX_STORED_BYTES = 40_000


class Exit(IntEnum):
    NO_PICTURE = 10
    TOO_LARGE = 11


def redraw(data: bytes) -> bytes:
    # Only here, and under the cap: a server that imports this module for its limits loads no decoder.
    import pi_heif
    from PIL import Image, ImageCms, ImageOps

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
    # Pillow's own check would come before a JPEG is asked for less.
    Image.MAX_IMAGE_PIXELS = None
    picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    picture.draft(None, (2 * SIDE, 2 * SIDE))
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise MemoryError
    profile = picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA") else None
    if picture.mode.startswith("I"):
        # Converting 16 bits of grey would clip them, to white.
        picture = picture.point(lambda grey: grey / 256)
    if picture.mode != (mode := "RGBA" if picture.has_transparency_data else "RGB"):
        picture = picture.convert(mode)
    picture.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(picture, in_place=True)
    if profile:
        # A phone's wide colours would look pale without their profile. A broken one is no reason to refuse.
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    pixels = Image.frombytes(mode, picture.size, picture.tobytes())
    while True:
        for quality in (80, 60, 40):
            pixels.save(written := io.BytesIO(), "WEBP", quality=quality)
            if written.tell() <= MAX_STORED_BYTES:
                return written.getvalue()
        pixels.thumbnail((max(pixels.size) * 0.8,) * 2)


def main() -> int:
    os.nice(19)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS takes no such limit. There the count of pixels is all.
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        sys.stdout.buffer.write(redraw(sys.stdin.buffer.read()))
    except MemoryError:
        return Exit.TOO_LARGE
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        return Exit.NO_PICTURE
    return 0


if __name__ == "__main__":
    sys.exit(main())
