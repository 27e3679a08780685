"""Tests of gxpkg, on git repositories in the test's own folder."""

from collections.abc import Iterator
from urllib.parse import quote

from harness.case import Case, Tests, expect
from harness.gerbil_shell import Shell

HOST = "example.invalid/me"
SCRIPT = """(import :std/build-script) (defbuild-script '("m") optimize: #f)"""

test: Tests[Shell] = Tests()


def set_up_git(shell: Shell) -> None:
    shell.run("git config --global user.name ada")
    shell.run("git config --global user.email ada@example.invalid")
    for url in (f"https://{HOST}/", "https://github.com/mighty-gerbils/"):
        shell.run(f'git config --global --add "url.$PWD/repos/.insteadOf" {url}')


def commit(shell: Shell, name: str, tag: str, body: str, *depends: str) -> None:
    """Of the package NAME, whose one module is :NAME/m."""
    listed = " ".join(f'"{each}"' for each in depends)
    shell.write(f"repos/{name}.git/gerbil.pkg", f"(package: {name} depend: ({listed}))")
    shell.write(f"repos/{name}.git/build.ss", SCRIPT)
    shell.write(f"repos/{name}.git/m.ss", f"(export #t) {body}")
    tagging = f"git tag {tag}" if tag else ":"
    shell.run(f"cd repos/{name}.git; git init -qb main; git add .; git commit -qm x; {tagging}")


@test
def dependencies_are_transitive_and_take_the_newest_tag(shell: Shell) -> None:
    set_up_git(shell)
    for tag in ("v1.9", "v1.10", ""):
        commit(shell, "low", tag, f'(def low "{tag or "main"}")')
    commit(shell, "mid", "", "(import :low/m) (def mid [low])", f"{HOST}/low@v1.10")
    shell.write("app/gerbil.pkg", "\ufeff; Before.\n(package: app)\n; After.\n")
    shell.write("app/build.ss", SCRIPT)
    shell.write("app/m.ss", "(import :mid/m) (export main) (def (main) (displayln mid))")
    shell.folder /= "app"
    shell.says(f"gerbil deps -a {HOST}/low@v1.9 ../repos/mid.git; gerbil deps -i", "... cloning")
    shell.prints("gerbil deps", f"{HOST}/low@v1.9", "../repos/mid.git")
    shell.says("cat gerbil.pkg", "; Before.\n(package: app", ")\n; After.\n")
    mid = f"localhost{shell.folder.parent}/repos/mid"
    shell.prints("gxpkg list", f"{HOST}/low@v1.10", mid)
    shell.prints("gerbil build >/dev/null; gerbil env gxi :app/m", "(v1.10)")
    shell.says("cat manifest.ss", f'("{HOST}/low" . "v1.10")', mid)
    shell.refuses(f"gxpkg install {HOST}/low@topic", "is installed at v1.10")
    shell.refuses(f"gxpkg uninstall {HOST}/low", "depends on")
    shell.says(f"gxpkg update {HOST}/low@main", f"... build {mid}")
    shell.prints("gerbil env gxi :app/m", "(main)")
    shell.run(f'gxpkg uninstall "file://$PWD/../repos/mid.git" {HOST}/low; gerbil clean')
    shell.prints(f"gerbil deps -r {HOST}/low; gerbil deps", "../repos/mid.git")
    shell.prints("find .gerbil -type f")
    shell.prints("gxpkg list -g")


@test
def a_linked_package_is_built_in_place(shell: Shell) -> None:
    shell.run(f"mkdir kit; cd kit; gerbil new -p acme -l {HOST}/kit")
    shell.write("kit/build.ss", SCRIPT)
    shell.write("kit/m.ss", "(export main) (def (main) (displayln 'linked))")
    shell.prints("gerbil pkg list", f"{HOST}/kit")
    shell.prints("gerbil pkg build all", f"... build {HOST}/kit", "... compile m")
    shell.prints("gxi :acme/m", "linked")
    shell.refuses(f"gxpkg link {HOST}/kit kit", "exists already")
    shell.refuses(f"gxpkg link {HOST}/kit/inner kit", "would lie inside")
    shell.refuses(f"gxpkg uninstall {HOST}/kit", "is a link")
    shell.says(f"gxpkg unlink {HOST}/kit; test -f kit/m.ss", "... remove")
    shell.prints("gxpkg list; ls $HOME/.gerbil/lib")


@test
def a_file_url_is_read_as_git_reads_it(shell: Shell) -> None:
    set_up_git(shell)
    commit(shell, "low", "v1", "")
    shell.run(f"gxpkg install file://localhost{quote(str(shell.folder))}/repos/low.git@v1")
    shell.prints("gxpkg list", f"localhost{shell.folder}/repos/low@v1")


@test
def names_and_tags_stay_text(shell: Shell) -> None:
    set_up_git(shell)
    commit(shell, "low", "v1", "")
    for name in (f"{HOST}/../../../up", "-- --upload-pack=x", "'ext::x y'", f"{HOST}/.git/x"):
        shell.refuses(f"gxpkg install {name}", "package")
    for tag in ("--orphan=x", "'v1;touch x'", "v1..v1", ""):
        shell.refuses(f"gxpkg install {HOST}/low@{tag}", "cannot be a tag")
    shell.refuses(f"gxpkg install {HOST}/low@v9", "has no tag, branch or commit v9")
    shell.refuses(f"gxpkg install {HOST}/absent", "cannot clone")
    shell.refuses("gxpkg install low", "HOST/USER/REPO")
    shell.refuses("gxpkg build low", "is not installed")
    shell.refuses("gerbil new -n ../x", "cannot name")
    shell.refuses("gerbil build", "there is no", "build.ss")
    shell.prints("ls -A $HOME/.gerbil/pkg; ls", "repos")
    commit(shell, "one", "", "", "../two.git")
    commit(shell, "two", "", "", "../one.git")
    shell.refuses("gxpkg install ./repos/one.git", "depend on each other")


@test
def directories_are_searched(shell: Shell) -> None:
    set_up_git(shell)
    lists = {
        "gerbil-directory": '(("a/b/xml" description: "Trees") ("a/b/db" description: "Tables"))',
        "mine": '(("c/d/sax" description: "Streams of XML"))',
    }
    for name, text in lists.items():
        shell.write(f"repos/{name}.git/package-list", text)
        commit(shell, name, "", "")
    shell.prints(f"gxpkg dir -a {HOST}/mine; gxpkg dir", f"{HOST}/mine")
    shell.prints("gerbil pkg search xml", "a/b/xml: Trees", "c/d/sax: Streams of XML")
    shell.prints(f"gxpkg search --list -d {HOST}/mine", '(("c/d/sax" . "Streams of XML"))')
    output = shell.run(f"gxpkg dir -r {HOST}/mine; gxpkg search")
    expect("sax" not in output and "a/b/db" in output, output)


def cases() -> Iterator[Case]:
    return test.cases("gerbil-commands", Shell)
