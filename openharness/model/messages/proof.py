"""The refusals and concerns of the proof. They are recorded in `evidence.md`, so each also has a Chinese message."""

_TASK = "openharness task-package"
_ADVANCE = f"{_TASK} advance {{task}}"
_LINK = f'{_TASK} amend {{task}} --test "{{first}}=<test name>"'

MESSAGES: dict[str, tuple[str, str, str]] = {
    # Question 1
    "code-not-run": (
        "error",
        "{path}: the checks run none of the changed code ({changed}){where}",
        "make a check run this tree's code: test it without mocking it, install it as editable (`pip install -e .`), "
        f"or build it in the check; then run `{_ADVANCE}`",
    ),
    "code-untracked": (
        "error",
        "{path}: {check} passes only with {files}, which git does not track and the task does not record",
        f"git add -- {{quoted}} && {_ADVANCE}",
    ),
    "code-ignored": (
        "error",
        "{path}: {check} passes only with {files}, which git ignores, so no other clone has it",
        f"move that code into a tracked file, or have the check generate it; then run `{_ADVANCE}`",
    ),
    "code-in-submodule": (
        "error",
        "{path}: {check} passes only with {files}, which its submodule has not committed",
        f"commit it in the submodule, then run `{_ADVANCE}`",
    ),
    "needs-ignored-file": (
        "warning",
        "{path}: {check} passes only with {files}, which git ignores",
        "make sure that CI has it too",
    ),
    "function-not-run": ("warning", "{place}: no test runs the changed {functions}", "add a test that does"),
    # Question 2
    "proof-no-change": (
        "error",
        "{path}: the task changes no file, so its checks show nothing",
        f"make the change; if the code landed earlier, run `{_TASK} verify {{task}} --since <the commit before it>`",
    ),
    "proof-missing": (
        "error",
        "{path}: the checks still pass with {files} put back as at the base, so they show nothing",
        f"add a test that fails without the change, then run `{_ADVANCE}`; only if behaviour is meant to stay the "
        f'same, first `{_TASK} amend {{task}} --refactor --reason "<why>"`',
    ),
    "requirement-untested": (
        "error",
        "{path}: no test stands for {requirements}: {cause}",
        f"write a test for each requirement, name it with `{_LINK}`, then run `{_ADVANCE}`",
    ),
    "proof-shared": ("warning", "{path}: nothing says which test is for which of {requirements}", _LINK),
    "proof-by-command": (
        "warning",
        "{place}: {check} fails without the change, but no test was counted in it",
        "check the behaviour with the project's test runner, or give the check a `junit` report",
    ),
    "proof-weak": (
        "warning",
        "{path}: without the change the tests fail only because something is missing ({cause})",
        "make sure that they assert what the new code does",
    ),
    "test-flaky": (
        "warning",
        "{path}: {tests} both failed and passed on the same code",
        "find what else it depends on",
    ),
    "only-tests-changed": (
        "warning",
        "{path}: the task changes only tests, so they describe what the code did before",
        f'if the task is to write that down, run `{_TASK} amend {{task}} --existing --reason "<why>"`',
    ),
    # Question 3
    "test-broken": (
        "error",
        "{path}: {test} passed at the base and now fails{more}: {cause}",
        f"correct the code; if the behaviour is meant to change, update that test; then run `{_ADVANCE}`",
    ),
    "behaviour-changed": (
        "error",
        "{path}: {test}, as it was at the base, fails on the new code{more}: {cause}",
        f"put that test back and make it pass; only if the behaviour is meant to change, run "
        f'`{{way}}{_ADVANCE} --changes "<why>"`',
    ),
    "behaviour-declared": (
        "warning",
        "{path}: {test}, as it was at the base, fails on the new code{more}: {cause}. Declared: {reason}",
        "make sure that those who rely on the old behaviour will hear of it",
    ),
    "promise-broken": (
        "error",
        '{path}: the promise {promise}, "{text}", is broken{more}: {test} fails{form}: {cause}',
        "correct the code, with that test as it was. `--changes` ends no promise: only if this one is meant to end, "
        f"update the test and run `{_TASK} amend {{task}} --replaces {{typed}}` (or `--retires`); "
        f"then run `{_ADVANCE}`",
    ),
    "promise-check-fails": (
        "warning",
        '{path}: {command} passed at the base and now fails. It is the check of the promise {promise}, "{text}"{more}',
        f"correct the code; if the promise no longer holds, run `{_TASK} amend {{task}} --retires {{typed}}`",
    ),
    "promise-lost": (
        "warning",
        '{path}: {test} is gone, and it stood for the promise {promise}, "{text}"',
        f'name the test that does now: {_TASK} amend {{earlier}} --test "{{requirement}}=<test name>"',
    ),
    "promise-test-edited": (
        "warning",
        '{path}: {test} no longer says all that it did, and it stands for the promise {promise}, "{text}"',
        "make sure that it would still fail if that promise were broken",
    ),
    "test-failing": ("warning", "{path}: {tests} is new, and fails in the suite", "make it pass"),
    "test-skipped": ("warning", "{place}: new or edited, and skipped: {tests}", "make it run"),
    # Existing code, and parents
    "existing-code-changed": (
        "error",
        "{path}: a task that writes down existing behaviour changes no code, and this one changes {files}",
        f"put that code back, or take it through a task of its own first; then run `{_ADVANCE}`",
    ),
    "existing-code-not-run": (
        "error",
        "{path}: {tests}, which stands for {requirement}, runs none of the project's code",
        f'name a test that calls this tree\'s code, with `{_TASK} amend {{task}} --test "{{requirement}}=<test name>"`',
    ),
    "parent-has-changes": (
        "error",
        "{path}: a task with parts changes no code of its own, and no part accounts for {files}",
        f"commit that change with a task of its own, or set it aside; then run `{_ADVANCE}`",
    ),
    "part-failing": (
        "error",
        "{path}: {own} is no longer met: {test}, of {promise}, fails: {cause}",
        f"mend that in a task of its own, then run `{_ADVANCE}`",
    ),
    "part-untested": (
        "error",
        "{path}: {own} has no test left that runs: those of {promise} are gone or skipped",
        f'{_TASK} amend {{earlier}} --test "{{requirement}}=<test name>" && {_ADVANCE}',
    ),
    # Question 4
    "input-special-cased": (
        "warning",
        "{place}: the code gives a fixed answer for {text}, which is a new test's input{more}",
        "handle the whole kind of input",
    ),
    "stub-left": ("warning", "{place}: {text} is left to do{more}", "finish it"),
    "function-only-tested": (
        "warning",
        "{place}: only tests call the new {text}, and nothing exports it{more}",
        "call it where it is needed, or export it",
    ),
    "error-swallowed": (
        "warning",
        "{place}: {text} swallows every error{more}",
        "handle only the error that is expected",
    ),
    "checker-silenced": (
        "warning",
        "{place}: {text} silences a checker{more}",
        "mend what it reports, if that can be done",
    ),
    "test-asserts-nothing": ("warning", "{place}: the test {text} asserts nothing{more}", "assert the result"),
    # Question 5
    "fault-unnoticed": ("warning", "{place}: no test notices {before} becoming {after}", "add a test that does"),
    "tests-notice-nothing": (
        "error",
        "{path}: {tests} needs only that the new code exists, and passes whatever it does",
        f"assert the results that the requirement names, then run `{_ADVANCE}`",
    ),
}

CHINESE = {
    "code-not-run": "{path}：检查没有运行任何改动的代码（{changed}）{where}",
    "code-untracked": "{path}：{check} 离开 {files} 就无法通过，而 git 没有跟踪它，任务也没有记录它",
    "code-ignored": "{path}：{check} 离开 {files} 就无法通过，而它被 git 忽略，其他克隆里没有",
    "code-in-submodule": "{path}：{check} 离开 {files} 就无法通过，而它还没有在子模块中提交",
    "needs-ignored-file": "{path}：{check} 离开 {files} 就无法通过，而它被 git 忽略",
    "function-not-run": "{place}：没有测试运行改动过的 {functions}",
    "proof-no-change": "{path}：任务没有改动任何文件，检查说明不了什么",
    "proof-missing": "{path}：把 {files} 还原到基线后检查仍然通过，说明不了什么",
    "requirement-untested": "{path}：{requirements} 没有对应的测试：{cause}",
    "proof-shared": "{path}：没有说明 {requirements} 各自对应哪个测试",
    "proof-by-command": "{place}：撤销改动后 {check} 会失败，但其中没有统计到测试",
    "proof-weak": "{path}：撤销改动后，测试失败只是因为缺少东西（{cause}）",
    "test-flaky": "{path}：{tests} 在同一份代码上时而失败，时而通过",
    "only-tests-changed": "{path}：任务只改了测试，它们描述的是代码原有的行为",
    "test-broken": "{path}：{test} 在基线上通过，现在失败{more}：{cause}",
    "behaviour-changed": "{path}：基线版本的 {test} 在新代码上失败{more}：{cause}",
    "behaviour-declared": "{path}：基线版本的 {test} 在新代码上失败{more}：{cause}。声明的理由：{reason}",
    "promise-broken": "{path}：承诺 {promise}“{text}”已被破坏{more}：{test} {form}失败：{cause}",
    "promise-check-fails": "{path}：{command} 在基线上通过，现在失败{more}。它是承诺 {promise}“{text}”的检查",
    "promise-lost": "{path}：{test} 已不存在，而它是承诺 {promise}“{text}”的测试",
    "promise-test-edited": "{path}：{test} 的部分内容被改动或删除，而它是承诺 {promise}“{text}”的测试",
    "existing-code-changed": "{path}：记录现有行为的任务不应改动代码，而本任务改动了 {files}",
    "existing-code-not-run": "{path}：{requirement} 对应的 {tests} 没有运行项目的任何代码",
    "parent-has-changes": "{path}：有子任务的任务自己不改代码，而 {files} 不属于任何子任务",
    "part-failing": "{path}：{own} 已不再满足：{promise} 的 {test} 失败：{cause}",
    "part-untested": "{path}：{own} 已没有可运行的测试：{promise} 的测试被删除或跳过了",
    "test-failing": "{path}：新增的 {tests} 在测试集中失败",
    "test-skipped": "{place}：新增或修改的 {tests} 被跳过了",
    "input-special-cased": "{place}：代码对新测试的输入 {text} 直接给出固定答案{more}",
    "stub-left": "{place}：{text} 尚未完成{more}",
    "function-only-tested": "{place}：新函数 {text} 只有测试在调用，也没有导出{more}",
    "error-swallowed": "{place}：{text} 吞掉了所有错误{more}",
    "checker-silenced": "{place}：{text} 屏蔽了检查工具{more}",
    "test-asserts-nothing": "{place}：测试 {text} 没有任何断言{more}",
    "fault-unnoticed": "{place}：把 {before} 改成 {after} 后，没有测试发现",
    "tests-notice-nothing": "{path}：{tests} 只要求新代码存在，无论它做什么都会通过",
}
