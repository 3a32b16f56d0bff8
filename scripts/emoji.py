"""Remakes static/emoji/, the names for the editor's picker, from Emojibase: `python -m scripts.emoji`. Needs npm."""

import json
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

PACKAGE = "emojibase-data@17.0.0"
OUT = Path(__file__).parent.parent / "static" / "emoji"
# Emojibase, like the Unicode data that it is made of, has no Frisian.
LANGUAGES = ("en", "nl")
# The newest that iOS 15 draws.
NEWEST = 13.1
# Animals, food, places, play and things come first, since they make the best cards. Skin tones are left out.
GROUPS = (3, 4, 5, 6, 7, 0, 1, 8, 9)
RUDE = {"1F595"}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).iterdir())) as archive:

            def read(name: str) -> bytes:
                file = archive.extractfile(f"package/{name}")
                assert file
                return file.read()

            OUT.mkdir(exist_ok=True)
            (OUT / "LICENSE.txt").write_bytes(read("LICENSE"))
            data = {
                code: {each["hexcode"]: each for each in json.loads(read(f"{code}/data.json"))} for code in LANGUAGES
            }
    kept = [each for key, each in data["en"].items() if each.get("group") in GROUPS and key not in RUDE]
    kept = [each for each in kept if each["version"] <= NEWEST]
    kept.sort(key=lambda each: (GROUPS.index(each["group"]), each["order"]))
    lines = (
        json.dumps(_entry([data[code][each["hexcode"]] for code in LANGUAGES]), ensure_ascii=False) for each in kept
    )
    (OUT / "names.json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def _entry(versions: list[dict[str, Any]]) -> list[str]:
    """The emoji, its name in each language, and its other words."""
    names = [each["label"] for each in versions]
    words = {tag for each in versions for tag in each.get("tags", ())} - set(" ".join(names).split())
    # One that is a picture anyway needs no selector, and a typed one has none.
    emoji = (
        versions[0]["emoji"].removesuffix("\ufe0f") if versions[0]["type"] and len(versions[0]["emoji"]) == 2 else ""
    )
    return [emoji or versions[0]["emoji"], *names, " ".join(sorted(words))]


if __name__ == "__main__":
    main()
