"""Reading an issue and keeping one comment on it, against a mock of GitHub."""

import json
import time

import pytest

from tests import stand_ins
from tests.mock_github import ISSUE
from tests.report_forms import fence

MODULE = fence("func.func @f(%a: f32) -> f32 {\n  return %a : f32\n}")
REPORT = (
    "error: the widget cannot be tiled\n\niree-compile m.mlir --iree-hal-target-backends=vmvx\n"
)
RELEASES = ["2.9.0", "3.0.0", "3.1.0", "3.2.0", "3.14.0"]


@pytest.fixture
def releases(only_releases):
    only_releases(**dict.fromkeys(RELEASES, "#!/bin/sh\n"))


def tried(answer):
    return [attempt["iree"] for attempt in answer["attempts"]]


def test_comments_are_read_to_the_last_page(triage, github, releases, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", "ghs_one")
    url = github.open_issue(REPORT)
    for number in range(205):
        github.add_comment(MODULE if number == 204 else "+1")
    assert "Took the IR from comment 205." in triage(url + "#issuecomment-1")["repairs"]
    assert len(github.requests) == 4 and not github.paths("POST")
    for request in github.requests:
        assert request.headers["Authorization"] == "Bearer ghs_one"
        assert request.headers["Accept"] == "application/vnd.github+json"
        assert request.headers["User-Agent"].startswith("whittle/")


@pytest.mark.parametrize(
    "version, wanted",
    [
        ("3.1.0rc20241204", ["3.0.0", "3.1.0", "2.9.0", "3.2.0", "3.14.0"]),
        ("commit d2242207764", ["3.1.0", "2.9.0", "3.0.0", "3.2.0", "3.14.0"]),
        ("commit abcdef1234", ["3.1.0", "3.2.0", "2.9.0", "3.0.0", "3.14.0"]),
        ("latest", ["2.9.0", "3.0.0", "3.1.0", "3.14.0", "3.2.0"]),
    ],
)
def test_a_version_is_placed_among_the_releases(triage, github, releases, version, wanted):
    commit = {"commit": {"committer": {"date": "2025-01-20T08:00:00Z"}}}
    github.serve("/api/repos/iree-org/iree/commits/abcdef1234", commit)
    url = github.open_issue(f"{REPORT}{MODULE}\nVersion: {version}", "2024-11-10T00:00:00Z")
    assert tried(triage(url)) == wanted


@pytest.mark.slow
def test_a_release_is_fetched_for_the_sandbox(triage, local_index):
    for release in ("3.1.0", "3.14.0"):
        stand_ins.make_wheel(local_index, release)
    assert tried(triage(f"IREE 3.1.0\n\n{REPORT}{MODULE}")) == ["3.1.0", "3.14.0"]


@pytest.mark.parametrize("code", [403, 429])
def test_a_short_rate_limit_is_waited_out(triage, github, code):
    github.serve(ISSUE, {"message": "secondary rate limit"}, code, {"Retry-After": "1"})
    answer = triage(github.open_issue(REPORT))
    assert answer["status"] == "needs-input" and "again in 1 s" in answer["notes"]
    assert github.paths().count(ISSUE) == 2


def test_a_long_rate_limit_is_an_error(triage, github):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3000)}
    github.serve(ISSUE, {"message": "API rate limit exceeded"}, 403, headers)
    assert "higher with GITHUB_TOKEN" in triage(github.open_issue(REPORT), code=2)["error"]
    assert len(github.requests) == 1


def test_a_missing_issue_is_an_error(triage, github):
    assert "404" in triage(f"{github.url}/o/r/issues/7", code=2)["error"]
    assert "not the address of an issue" in triage(f"{github.url}/o/r", code=2)["error"]


def test_one_comment_is_kept_up_to_date(triage, github, releases, monkeypatch):
    url = github.open_issue(REPORT)
    assert "needs a token" in triage(url, "--post", code=2)["error"]
    monkeypatch.setenv("GITHUB_TOKEN", "ghs_one")
    forged = github.add_comment("Mine\n<!-- whittle-triage -->")
    first = triage(url, "--post")
    own = github.comments[1]
    assert (own["body"], own["html_url"]) == (first["text"], first["posted"])

    assert triage(url, "--post")["text"] == first["text"]
    assert not github.paths("PATCH")

    github.add_comment(MODULE)
    assert triage(url, "--post")["text"] == own["body"] != first["text"]
    assert len(github.paths("POST")) == 1 and forged["body"].startswith("Mine")


def test_a_person_s_token_updates_that_person_s_comment(triage, github, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "ghp_one")
    github.serve("/api/user", {"login": "maintainer"})
    github.add_comment("The bot's\n<!-- whittle-triage -->", "github-actions[bot]")
    github.add_comment("Old\n<!-- whittle-triage -->", "maintainer")
    triage(json.dumps({"body": REPORT, "url": f"{github.url}/o/r/issues/7"}), "--post")
    assert github.paths("PATCH") == ["/api/repos/o/r/issues/comments/2"]


def test_the_answer_outlives_a_failure_to_post(triage, github, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_TOKEN", "ghs_one")
    github.serve(f"{ISSUE}/comments", {"message": "Resource not accessible"}, 403)
    assert "was not posted" in triage(github.open_issue(REPORT), "--post", code=2)["error"]
    assert (tmp_path / "answer" / "comment.md").exists()


def test_a_new_comment_is_sent_once(triage, github, monkeypatch):
    """GitHub's 201 has a `Location`, which newer versions of libcurl report as a redirect."""
    monkeypatch.setenv("GITHUB_TOKEN", "ghs_one")
    assert triage(github.open_issue(REPORT), "--post")["posted"]
    assert github.paths("POST") == [f"{ISSUE}/comments"]


def test_a_gist_is_read_when_the_api_has_no_requests_left(triage, github, releases):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 200)}
    github.serve("/api/gists/abc123", {"message": "API rate limit exceeded"}, 403, headers)
    github.serve("/gist/me/abc123/raw", MODULE.strip("`"))
    answer = triage(f"{REPORT}\n{github.url}/gist/me/abc123#file-a", "--fetch", timeout=60)
    assert answer["attempts"] and "GITHUB_TOKEN" not in answer["text"]


def test_a_private_attachment_is_explained(triage, github):
    answer = triage(f"{REPORT}\n{github.url}/user-attachments/files/1/m.zip", "--fetch")
    assert "private repository only to a browser" in answer["text"]
