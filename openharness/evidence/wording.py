"""The words of `evidence.md`, in English and Chinese."""

from collections.abc import Mapping

_WORDS = {
    "title": ("Evidence: {title}", "证据：{title}"),
    "passed": ("✅ Passed", "✅ 通过"),
    "failed": ("❌ Failed", "❌ 失败"),
    "pending": ("⏳ Awaiting review", "⏳ 等待评审"),
    "void": ("⚠️ Void", "⚠️ 已作废"),
    "abandoned": ("🚫 Abandoned", "🚫 已放弃"),
    "void-why": (
        "the plan changed after this run, so the checks must run again",
        "计划在本次运行后已修改，需要重新运行检查",
    ),
    "disturbed-why": ("files changed while the checks ran", "检查运行期间有文件被修改"),
    "checks-passed": ("{passed} of {total} checks passed", "{total} 项检查通过 {passed} 项"),
    "tests": ("{count} tests", "{count} 个测试"),
    "test": ("1 test", "1 个测试"),
    "no-tests-counted": ("no tests counted", "未统计到测试"),
    "count-passed": ("{count} passed", "{count} 个通过"),
    "count-failed": ("{count} failed", "{count} 个失败"),
    "count-skipped": ("{count} skipped", "{count} 个跳过"),
    "table": ("Requirement | Checks | Result | Tests", "需求 | 检查 | 结果 | 测试"),
    "always": ("Required of every task by the policy", "策略对每个任务的要求"),
    "second-look": ("Worth a second look", "值得再看一眼"),
    "amended": ("**Amended** {what}: {reason}", "**已修订** {what}：{reason}"),
    "reopened": ("**Moved back** to {state}: {reason}", "**已退回** {state}：{reason}"),
    "no-document": ("with no change to a sealed document", "但未改动已封存的文档"),
    "task-type": ("the task type", "任务类型"),
    "diff-unknown": ("The earlier text of {name} is not recorded here.", "此处未记录 {name} 的原文。"),
    "adopted": (
        "**Adopted** at {state} from the original tool; the gates before that were not checked.",
        "**接管**自原版工具（状态 {state}），此前的门禁未经检查。",
    ),
    "disturbed": ("**Changed during the run:** {files}", "**运行期间被修改：** {files}"),
    "tests-edited": ("**Existing tests edited:** {files}", "**修改了已有测试：** {files}"),
    "tests-deleted": ("**Existing tests deleted:** {files}", "**删除了已有测试：** {files}"),
    "skipped": ("**Tests skipped:** {checks}", "**跳过的测试：** {checks}"),
    "never-failed": (
        "**Never seen failing:** {checks}. No recorded run shows a failure without the change.",
        "**从未见其失败：** {checks}。没有运行记录表明缺少本次变更时会失败。",
    ),
    "refactor": (
        "**Declared a refactor:** its checks need not fail without the change.",
        "**声明为重构：** 其检查在没有本次变更时也可以通过。",
    ),
    "agent": ("agent", "智能体"),
    "human": ("human", "人工"),
    "signed": ("signed", "已签名"),
    "attested": ("attested", "仅声明"),
    "assurance": ("{role} review {assurance}", "{role}评审{assurance}"),
    "review": ("{verdict} · {role}, {by}, {assurance}: {note}", "{verdict} · {role}，{by}，{assurance}：{note}"),
    "approval": ("**Gate** {gate}: {review}", "**门禁** {gate}：{review}"),
    "reviews-attested": (
        "**Attested reviews:** {targets}. No signature shows who gave them.",
        "**仅声明的评审：** {targets}。没有签名能证明评审人的身份。",
    ),
    "review-overturned": (
        "**Failed, then passed with nothing changed:** {targets}.",
        "**先被否决，未作修改又获通过：** {targets}。",
    ),
    "files": ("Files changed", "变更文件"),
    "no-files": ("This task changed no file.", "本任务没有修改任何文件。"),
    "added": ("added", "新增"),
    "modified": ("modified", "修改"),
    "deleted": ("deleted", "删除"),
    "more": ("and {count} more", "另有 {count} 个"),
    "inherited": (
        "Files in this run that another task's evidence records: {count}.",
        "本次运行中已由其他任务的证据记录的文件：{count} 个。",
    ),
    "checks": ("Checks", "检查"),
    "exit-code": ("exit code {code}", "退出码 {code}"),
    "problem-timeout": ("ran out of time", "超时"),
    "problem-no-tests": ("no test ran", "没有运行任何测试"),
    "problem-all-skipped": ("every test was skipped", "所有测试都被跳过"),
    "problem-tests-failed": ("the test runner reported failures", "测试运行器报告了失败"),
    "problem-expect": ("the expected text was not printed", "没有输出期望的文本"),
    "problem-junit": ("no readable JUnit report was written", "没有生成可读的 JUnit 报告"),
    "problem-not-started": ("could not start", "无法启动"),
    "expects": ("must print {texts}", "须输出 {texts}"),
    "notes": ("Notes", "备注"),
    "notes-hint": (
        "Residual risks and follow-ups. This section is yours; the tool writes the rest of the file.",
        "残余风险与后续事项。只有本节由人填写，其余内容由工具生成。",
    ),
    "earlier-evidence": ("Evidence written by hand before adoption (not checked)", "接管前手写的证据（未经核验）"),
    "receipt": ("Receipt of run {number}, {at}", "第 {number} 次运行的回执，{at}"),
}


class Wording:
    def __init__(self, language: str, more: Mapping[str, tuple[str, str]] = {}) -> None:
        self.language, self._column = language, ("en", "zh").index(language)
        self._words = {**_WORDS, **more}

    def __call__(self, key: str, **values: object) -> str:
        return self._words[key][self._column].format_map(values)
