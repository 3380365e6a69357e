"""Rewrites a case as a bug report, in each of the forms that real reports take."""

import html
import io
import json
import re
import shlex
import signal
import subprocess
import tarfile
import textwrap
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tests import faults, stock


@dataclass
class Bug:
    module: str
    flags: list[str]
    log: str
    release: str

    @staticmethod
    def of(case):
        """The log is the release's own, as the reporter would have had it."""
        result = case.compile()
        assert result.returncode != 0
        log = result.stderr.replace(str(case.path), "model.mlir")
        log = "\n".join(line[:600] for line in log.splitlines()[:24])
        if result.returncode < 0:
            log += "\nSegmentation fault (core dumped)"
        return Bug(case.body.strip(), case.flags, log, case.release)

    @property
    def command(self):
        return f"iree-compile model.mlir {shlex.join(self.flags)} -o model.vmfb"


def fence(text, tag=""):
    return f"```{tag}\n{text}\n```"


def template(bug, carrier, command=None, log=None):
    return f"""Compilation fails

### What happened?

{carrier}

{fence(bug.log) if log is None else log}

### Steps to reproduce your issue

{fence(bug.command, "shell") if command is None else command}

### Version information

iree-base-compiler {bug.release}, Python 3.11.0, torch 2.9.0

### Additional context

_No response_
"""


def hard_wrap(text, width=80):
    lines = text.splitlines()
    return "\n".join(line[at : at + width] for line in lines for at in range(0, len(line), width))


def fenced(bug):
    return template(bug, fence(bug.module, "mlir"))


def error_first(bug):
    command = "Run `./build/tools/" + bug.command + "`, and it fails."
    return template(bug, fence(bug.log, "mlir"), command, fence(bug.module))


def unfenced(bug):
    command = "$ cd x && " + bug.command.replace(" --", " \\\n    -")
    return template(bug, f"Here is my module:\n{bug.module}\nand it's giving:", command, bug.log)


def details(bug):
    carrier = f"<details><summary>IR</summary>\n{fence(bug.module, 'MLIR')}\n</details>"
    command = "1. Save it.\n2. ```iree-compile.exe <input> " + shlex.join(bug.flags) + " > out```"
    return template(bug, carrier, command)


def preformatted(bug):
    command = fence("!iree-compile\n" + "\n".join(bug.flags) + "\n$MLIR_PATH")
    return template(bug, f"<pre>{html.escape(bug.module)}</pre>", command)


def quoted(bug):
    return "Same here\n\n" + textwrap.indent(fenced(bug), "> ", lambda _: True)


def python(bug):
    script = (
        f'import iree.compiler as ireec\nCODE = """\n{bug.module}\n"""\n'
        f"ireec.compile_str(CODE, target_backends=[{bug.flags[0].split('=')[1]!r}],"
        f" extra_args={bug.flags[1:]!r})"
    )
    traceback = f"Traceback (most recent call last):\nError code: 1\nDiagnostics:\n{bug.log}"
    return template(bug, fence(script, "python"), "Run the script.", fence(traceback))


def padded(bug):
    module = "\n".join(line.ljust(400) for line in bug.module.splitlines())
    log = bug.log.replace("error: ", "\x1b[0;1;31merror: \x1b[0m")
    return template(bug, fence(module), log=fence(log)).replace("\n", "\r\n")


def wrapped(bug):
    return template(
        bug, fence(hard_wrap(bug.module)), fence(hard_wrap(bug.command)), fence(hard_wrap(bug.log))
    )


def dumped(bug):
    dump = f"// -----// IR Dump Before AutoInputConversionPipeline //----- //\n{bug.module}\n"
    return template(bug, "", log=fence(f"{dump}\n{bug.log}"))


def in_comment(bug):
    other = "func.func @fine(%a: tensor<2xf32>) -> tensor<2xf32> {\n  return %a : tensor<2xf32>\n}"
    comments = [{"body": "A smaller one:\n" + fence(bug.module)}]
    return json.dumps({"title": "Bug", "body": template(bug, fence(other)), "comments": comments})


def op_line(bug):
    return template(bug, "The model is too large to share.")


INLINE = [
    fenced, error_first, unfenced, details, preformatted, quoted, python, padded, wrapped, dumped,
    in_comment,
]  # fmt: skip


def zip_of(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def tar_of(files, links=()):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, target in links:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, target
            archive.addfile(entry)
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data.encode())
            archive.addfile(entry, io.BytesIO(data.encode()))
    return content.getvalue()


def attached_text(bug, server):
    url = server.serve("/user-attachments/files/1/model.mlir.txt", bug.module)
    return template(bug, f"[model.mlir.txt]({url})")


def attached_zip(bug, server):
    url = server.serve("/user-attachments/files/2/repro.zip", zip_of({"r/model.mlir": bug.module}))
    return template(bug, f"[repro.zip]({url})")


def attached_tar(bug, server):
    url = server.serve("/bucket/all.tar.gz", tar_of({"log.txt": bug.log, "m.mlir": bug.module}))
    return template(bug, f"wget {url}.", log="")


def gists(bug, server):
    raw = server.serve("/raw/model.mlir", bug.module)
    cut = {"content": bug.module[:20], "truncated": True, "raw_url": raw}
    server.serve("/api/gists/abc123", {"files": {"model.mlir": cut}})
    server.serve("/api/gists/def456", {"files": {"log": {"content": bug.log}}})
    links = f"[here]({server.url}/gist/me/abc123), log [here]({server.url}/gist/def456#file-log)"
    return template(bug, f"IR {links}", log="")


def repository_path(bug, server):
    server.serve("/iree-org/iree/raw/main/tests/e2e/ops/case.mlir", bug.module)
    return template(bug, "", fence(bug.command.replace("model.mlir", "tests/e2e/ops/case.mlir")))


LINKED = [attached_text, attached_zip, attached_tar, gists, repository_path]


def assert_reproduces(answer, case):
    """Judges the case file with the release's own compiler."""
    assert answer["status"] == "reproduced", answer["text"]
    assert (answer["class"], answer["iree"]) == (case.header["class"], case.release)
    result = stock.Case.load(answer["folder"] / "case.mlir").compile()
    expected = case.header["expect"]
    assert result.returncode == -11 if expected == "SIGSEGV" else expected in result.stderr


def prose_of(comment):
    """What is left of Markdown without its fenced blocks and code spans."""
    prose = re.sub(r"^(`{3,})\w*\n.*?^\1$", "", comment, flags=re.MULTILINE | re.DOTALL)
    return re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", prose)


CPU = "--iree-hal-target-backends=llvm-cpu"


def elementwise(*ops, tensor="tensor<4xf32>"):
    """A function of %a and %b, whose ops give %0, %1 and so on."""
    lines = [f"  %{i} = {op} : {tensor}" for i, op in enumerate(ops)]
    head = f"func.func @main(%a: {tensor}, %b: {tensor}) -> {tensor} {{"
    return "\n".join([head, *lines, f"  return %{len(ops) - 1} : {tensor}", "}"])


def run_report(complaint, module, flags, inputs, release="3.14.0"):
    commands = f"iree-compile m.mlir {flags} -o m.vmfb\niree-run-module --module=m.vmfb {inputs}"
    return f"Bug\n\n{complaint}\n\n{fence(module)}\n{fence(commands)}\nIREE {release}\n"


def stock_output(answer, release):
    """What the comment's own commands print, with nothing of whittle's on the path."""
    script = re.search(r"```shell\n(.*?)```", answer["text"], re.DOTALL)[1]
    programs = stock.programs(release)
    path = f"{programs}:{programs.parents[1]}/_runtime_libs:/usr/bin:/bin"
    return stock.run("sh", "-ec", script, env={"PATH": path}, cwd=answer["folder"]).stdout


def first_answer(report, *words):
    """Interrupts a triage as soon as it has an answer, which spares the reduction."""
    if isinstance(report, str):
        Path("report.md").write_text(report)
        report = "report.md"
    result = Path("answer/result.json")
    command = [stock.WHITTLE, *stock.TRIAGE, report, "-o", "answer", *words]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as host:
        faults.wait_until(lambda: result.exists() or host.poll() is not None)
        host.send_signal(signal.SIGINT)
    return json.loads(result.read_text()) | {"text": Path("answer/comment.md").read_text()}
