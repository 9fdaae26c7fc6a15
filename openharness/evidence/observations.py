"""What a runtime workflow observed, as `evidence.md` shows it."""

from openharness.evidence.wording import Wording
from openharness.model.escaping import as_code
from openharness.model.receipt import CheckResult, WorkflowRun

DIGEST_SHOWN = 16  # The receipt has it in full.
_WORDS = {
    "none": ("No workflow ran in this check, so nothing was observed.", "本检查没有运行任何工作流，因此没有观察记录。"),
    "ran": ("Workflow {workflow} ran {script} · exit code {code}", "工作流 {workflow} 运行了 {script} · 退出码 {code}"),
    "cut": ("Workflow {workflow} ran {script} · did not finish", "工作流 {workflow} 运行了 {script} · 未运行完"),
    "observations": ("Observed | Value", "观察项 | 值"),
    "artifacts": ("Artifact | Bytes | SHA-256", "产物 | 字节数 | SHA-256"),
    "omitted": ("Entries of this run that are not shown: {count}.", "本次运行中未显示的记录：{count} 条。"),
    "more-runs": ("Later workflow runs that are not shown: {count}.", "未显示的后续工作流运行：{count} 次。"),
}


def observation_parts(result: CheckResult, language: str) -> list[str]:
    """Markdown blocks that go under the check's result line."""
    if "workflows" not in result:
        return []
    say = Wording(language, _WORDS)
    parts = [part for run in result["workflows"] for part in _run_parts(run, say)] or [say("none")]
    return parts + ([say("more-runs", count=count)] if (count := result.get("workflows_omitted")) else [])


def _run_parts(run: WorkflowRun, say: Wording) -> list[str]:
    names = {"workflow": as_code(run["workflow"]), "script": as_code(run["script"]), "code": run["exit_code"]}
    observed = [[_cell(item["name"]), _cell(item["value"])] for item in run["observations"]]
    kept = [
        [_cell(item["path"]), str(item["bytes"]), _cell(item["sha256"][:DIGEST_SHOWN])] for item in run["artifacts"]
    ]
    return [
        say("cut" if run["exit_code"] is None else "ran", **names),
        *_table(say("observations"), observed),
        *_table(say("artifacts"), kept),
        *([say("omitted", count=run["omitted"])] if run["omitted"] else []),
    ]


def _cell(text: str) -> str:
    return as_code(text, in_table=True) if text else "–"


def _table(heading: str, rows: list[list[str]]) -> list[str]:
    if not rows:
        return []
    lines = [heading, " | ".join(["---"] * len(rows[0])), *map(" | ".join, rows)]
    return ["\n".join(f"| {line} |" for line in lines)]
