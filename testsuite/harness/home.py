"""A user's home folder, in which scripts and the REPL run."""

from harness.case import ROOT, Context, expect, expect_in_order, expect_text
from harness.process import Outcome
from harness.project import Project

ERROR_STATUS = 70


class Home(Project):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.env.pop("INSIDE_EMACS", None)
        self.env |= {"HOME": str(self.folder), "JIRD_BUILD_DIR": str(context.build_dir)}
        self.env |= {"LC_ALL": "C", "TERM": "xterm"}

    def gxi(self, *words: str, typed: str = "", status: int = 0) -> Outcome:
        return self.run(ROOT / "run.sh", *words, typed=typed, status=status)

    def repl(self, typed: str, output: str, *complaints: str) -> None:
        outcome = self.jird("repl", typed=typed)
        expect_in_order(outcome.stderr, *complaints)
        expect(bool(complaints) or not outcome.stderr, f"it complained:\n{outcome.stderr}")
        expect_text(outcome.stdout, output)
