"""Copy the licences of the conda packages that a bundle's files come from into its licences/ folder."""

import json
import shutil
import sys
from pathlib import Path


def main(toolchain: Path, bundled: Path) -> None:
    unclaimed = {str(path.relative_to(bundled)) for path in bundled.rglob("*") if path.is_file()}
    # A link and its target may come from two packages.
    unclaimed = {str((toolchain / name).resolve().relative_to(toolchain.resolve())) for name in unclaimed}
    index = []
    for record in sorted(toolchain.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if unclaimed.isdisjoint(package["files"]):
            continue
        unclaimed -= set(package["files"])
        index.append(f"{package['name']} {package['version']}: {package['license']}\n")
        texts = Path(package["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, bundled / "licences" / package["name"])
        for name in package["files"]:
            if name.startswith("share/licenses/"):
                (bundled / "licences" / package["name"]).mkdir(parents=True, exist_ok=True)
                shutil.copy(toolchain / name, bundled / "licences" / package["name"])
    if unclaimed:
        sys.exit(f"no package of the toolchain has {min(unclaimed)}")
    (bundled / "licences/README").write_text("These are conda-forge's builds, unchanged, of:\n\n" + "".join(index))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
