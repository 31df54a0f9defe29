"""Rewrites the expected values of every week, or of the weeks named: generate.py [WEEK...]"""

import argparse
import importlib
from pathlib import Path


def main() -> None:
    scripts = {
        int(path.stem.removeprefix("week")): path.stem
        for path in sorted(Path(__file__).parent.glob("week[0-9][0-9].py"))
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weeks", nargs="*", type=int, metavar="WEEK")
    weeks = parser.parse_args().weeks or list(scripts)
    for week in weeks:
        if week not in scripts:
            parser.error(f"week {week} has no script; these do: {list(scripts)}")
    for week in weeks:
        importlib.import_module(scripts[week]).main()
        print(f"ran {scripts[week]}.py")


if __name__ == "__main__":
    main()
