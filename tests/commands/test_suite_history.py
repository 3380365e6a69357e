"""What changed between runs, shards and merging, and the database itself."""

import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from tests.suites import changes, column, fails, query


def test_each_kind_of_change(suite, tmp_path):
    suite.publish()
    for name in ("breaks", "breaks2", "flickers", "goes", "stays"):
        suite.add(name)
    suite.add("mends", fails("no widget"))
    suite.add("moves", fails("no widget"))
    suite.add("renumbers", fails("tile 4 is too small"))
    suite.run("--label", "monday")
    suite.add("breaks", fails("no gadget"))
    suite.add("breaks2", fails("no gadget"))
    suite.add("flickers", f"mkdir {tmp_path}/once 2>/dev/null || exit 0; {fails('a race')}")
    (suite.folder / "goes.mlir").unlink()
    suite.add("comes")
    suite.add("mends")
    suite.add("moves", fails("no sprocket"))
    suite.add("renumbers", fails("tile 8 is too small"))
    wanted = {
        "new": ["breaks", "breaks2"],
        "fixed": ["mends"],
        "changed": ["moves"],
        "flaky": ["flickers"],
        "added": ["comes"],
        "removed": ["goes"],
    }
    assert changes(suite.run(code=1)) == wanted

    suite.compiled()
    suite.run()
    assert set(suite.compiled()) == {"flickers"}

    def between(*names):
        return suite.whittle("suite", "changes", *names, code=0).stdout

    assert changes(json.loads(between("monday", "2", "--json"))) == wanted
    assert changes(json.loads(between("2", "1", "--json")))["fixed"] == ["breaks", "breaks2"]
    assert re.search(r"New failures \(2\)\n +2  compile-error: no gadget\n", between("1", "2"))
    assert "'9'" in suite.whittle("suite", "changes", "9", code=2).stderr


def test_new_rules_do_not_look_like_a_new_cause(suite, write):
    suite.add("a", fails("no widget"))
    before = column(suite.run(), "signature")
    write("rules.txt", "whittle-rules 1\ncodegen  no widget => widgets are missing\n")
    result = suite.run("--rules", "rules.txt", code=1)
    assert column(result, "signature") != before
    assert changes(result) == {}


def test_names_and_diagnostics_stay_text(suite, tmp_path):
    name = '<b a="1">&`x` | @team\n# ]]> \uffff'
    suite.add(name, r"printf 'm.mlir:1:1: error: \033[2J`` </failure> & \377\n' >&2; exit 1")
    suite.add(os.fsdecode(b"\xfe"))
    suite.add(os.fsdecode(b"\xff"))
    printed = suite.whittle(*suite.words, "--markdown", "a.md", "--junit", "a.xml", code=1).stdout
    assert "\033" not in printed

    [group] = ElementTree.parse("a.xml").getroot()
    assert (group.get("tests"), group.get("failures")) == ("3", "1")
    [case] = [case for case in group if case.find("failure") is not None]
    assert case.get("name").startswith('<b a="1">&`x` | @team')
    assert "</failure> &" in case.find("failure").text

    markdown = (tmp_path / "a.md").read_text()
    outside_code = re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", markdown).replace("<br>", "")
    assert "@team" in markdown and not set("<>&@`|") & set(outside_code)


def test_shards_merge_to_the_whole(suite):
    suite.publish()
    for i in range(7):
        suite.add(f"case{i}", fails(f"no widget_{i}") if i % 2 else "true")
    whole = column(suite.run("--db", "whole.db"), "signature")
    shards = [f"{i}.db" for i in (1, 2, 3)]

    def night():
        for i, path in enumerate(shards):
            if Path("whittle.db").exists():
                shutil.copy("whittle.db", path)
            suite.run("--db", path, "--shard", f"{i + 1}/3")

    def merge(*paths):
        return json.loads(suite.whittle("suite", "merge", "--json", *paths, code=1).stdout)

    suite.compiled()
    night()
    assert suite.compiled() == sorted(whole)
    assert merge(*shards[:2])["runs"][0]["finished"] is None
    assert column(merge(*shards), "signature") == whole
    assert column(merge(*shards), "signature") == whole

    suite.add("case0", fails("no gadget"))
    night()
    assert set(suite.compiled()) == {"case0"}
    assert changes(merge(shards[0])) == {"new": ["case0"]}
    assert changes(merge(*shards[1:])) == {"new": ["case0"]}
    assert query("whittle.db", "SELECT finished NOT NULL FROM runs") == [(1,), (1,)]


def test_slurm_shards_that_are_lost_are_submitted_again(suite, write, monkeypatch, tmp_path):
    """The stand-in loses the tasks named in `lose`, once each. tests/long has a real Slurm."""
    write(
        "slurm/sbatch",
        """#!/bin/sh
while [ "$1" != --array ]; do shift; done
echo "$2" >> submitted
for task in $(echo "$2" | tr , ' '); do
  rm "lose/$task" 2>/dev/null || [ -e "never/$task" ] || SLURM_ARRAY_TASK_ID=$task sh "$3"
done
echo 17
""",
    )
    write("slurm/squeue", "#!/bin/sh\n")
    write("slurm/scancel", "#!/bin/sh\n")
    monkeypatch.setenv("PATH", str(tmp_path / "slurm"), prepend=":")
    for i in range(5):
        suite.add(f"case{i}", fails("no widget") if i % 2 else "true")
    write("lose/2", "")
    result = suite.run("--slurm", "--shards", "3", code=1)
    assert (tmp_path / "submitted").read_text().split() == ["1,2,3", "2"]
    assert column(result, "signature") == column(suite.run("--db", "local.db"), "signature")
    assert not list(tmp_path.glob("whittle.db.*"))
    surveys = column(suite.run("--slurm", "--survey", "--shards", "2", code=1), "survey")
    assert [name for name, survey in surveys.items() if survey] == ["case1", "case3"]

    write("never/3", "")
    error = suite.run("--slurm", "--shards", "3", "--db", "b.db", code=2)["error"]
    assert "Shard 3" in error
    assert query("b.db", "SELECT count(*) FROM results") == [(4,)]


def test_slurm_is_asked_on_the_right_cluster_and_for_enough_memory(
    suite, write, monkeypatch, tmp_path
):
    write(
        "slurm/sbatch",
        """#!/bin/sh
echo sbatch "$@" >> called
while [ "$1" != --array ]; do shift; done
SLURM_ARRAY_TASK_ID=1 sh "$3"
echo '17;far'
""",
    )
    write("slurm/squeue", '#!/bin/sh\necho squeue "$@" >> called\n')
    write("slurm/scancel", "#!/bin/sh\n")
    monkeypatch.setenv("PATH", str(tmp_path / "slurm"), prepend=":")
    suite.add("case")
    suite.run("--slurm", "-j2", "--memory", "1000", code=0)
    called = {
        line.split()[0]: line.split() for line in (tmp_path / "called").read_text().splitlines()
    }
    assert "--mem=4048M" in called["sbatch"] and {"--all", "--clusters=far"} <= set(
        called["squeue"]
    )
