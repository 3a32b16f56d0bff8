"""Remakes static/emoji/, the names for the editor's picker, from Emojibase: `python -m scripts.emoji`. Needs npm."""

import json
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

PACKAGE = "emojibase-data@17.0.0"
OUT = Path(__file__).parent.parent / "static" / "emoji"
LOCALES = Path(__file__).parent.parent / "snapsite" / "locale"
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
            ours = (folder.name.lower().replace("_", "-") for folder in LOCALES.iterdir())
            # Emojibase lacks many languages, such as Frisian and Arabic.
            known = [code for code in ours if f"package/{code}/data.json" in archive.getnames()]
            data = {code: {each["hexcode"]: each for each in json.loads(read(f"{code}/data.json"))} for code in known}
    kept = [each for key, each in data["en"].items() if each.get("group") in GROUPS and key not in RUDE]
    kept = [each for each in kept if each["version"] <= NEWEST]
    kept.sort(key=lambda each: (GROUPS.index(each["group"]), each["order"]))
    for code, named in data.items():
        lines = (json.dumps(_entry(named[each["hexcode"]]), ensure_ascii=False) for each in kept)
        (OUT / f"{code}.json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


def _entry(named: dict[str, Any]) -> list[str]:
    """The emoji, its name, and its other words."""
    words = set(named.get("tags", ())) - set(named["label"].split())
    # One that is a picture anyway needs no selector, and a typed one has none.
    emoji = named["emoji"].removesuffix("\ufe0f") if named["type"] and len(named["emoji"]) == 2 else ""
    return [emoji or named["emoji"], named["label"], " ".join(sorted(words))]


if __name__ == "__main__":
    main()
