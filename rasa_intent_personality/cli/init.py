"""`intent-personality init`"""

from argparse import Namespace

from ..project.install import plan_install
from .common import print_json


def run(args: Namespace) -> None:
    project = args.project
    usual = (project / name for name in ("domain.yml", "domain.yaml", "domain"))
    domain = args.domain or next((path for path in usual if path.exists()), project / "domain.yml")
    plan = plan_install(args.config or project / "config.yml", domain, args.data or project / "data", args.personality)
    if args.write:
        plan.write()
    if args.json:
        print_json(
            {"files": list(map(str, plan.files)), "diff": plan.diff(), "notes": plan.notes, "written": args.write}
        )
        return
    done = "Written. Now run `rasa train`." if args.write else "Nothing is written yet. Add --write to apply this."
    print(plan.diff(), *plan.notes, done if plan.files else "Nothing to change.", sep="\n")
