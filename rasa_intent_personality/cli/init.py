"""`intent-personality init`"""

from argparse import Namespace

from ..files.rasa_files import usual_domain
from ..project.install import plan_install
from .common import print_json


def run(args: Namespace) -> None:
    project = args.project
    domain = args.domain or usual_domain(project)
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
