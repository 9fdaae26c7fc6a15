"""The proof's reasons and notes, in English and Chinese. Its refusals and concerns are in `model/messages/proof.py`."""

WORDS = {
    "untried-reach": (
        "Whether the checks run the changed code was not tried: {reason}.",
        "未能确认检查是否运行了改动的代码：{reason}。",
    ),
    "untried-dependence": (
        "Whether the tests need the change was not tried: {reason}.",
        "未能确认测试是否依赖本次改动：{reason}。",
    ),
    "untried-regression": (
        "Whether anything else broke was not tried: {reason}.",
        "未能确认其他功能是否被破坏：{reason}。",
    ),
    "untried-promises": (
        "Whether earlier promises are kept was not tried: {reason}.",
        "未能确认此前的承诺是否仍然成立：{reason}。",
    ),
    "untried-parts": ("The tests of a part were not run: {reason}.", "未能运行子任务的测试：{reason}。"),
    "part-ended": ("{successor} has ended {promise}", "{promise} 已被 {successor} 终止"),
    "not-linked": (
        "nothing says which test is for it; those that ran are {tests}",
        "没有说明哪个测试对应它；运行过的有 {tests}",
    ),
    "old-form": (" in the form that it had at the base", "的基线版本"),
    "more-promises": (" (as are {count} more)", "（另有 {count} 条承诺也是如此）"),
    "ended-tests": (
        "Old tests that fail on the new code, as their promises end here: {tests}.",
        "旧版本的 {tests} 在新代码上失败，它对应的承诺随本任务终止。",
    ),
    "cannot-see-existing": (
        "Which code the tests run could not be watched here.",
        "此处无法观察测试运行了哪些代码。",
    ),
    "no-time": ("the budget of {seconds} seconds ran out", "{seconds} 秒的时间预算已用完"),
    "no-copy": ("the private copy could not be made ({cause})", "无法创建私有副本（{cause}）"),
    "no-setup": (
        "the setup command `{command}` failed on another version of the files",
        "换成另一版文件后，准备命令 `{command}` 失败",
    ),
    "no-submodule": ("this clone lacks the earlier commit of a submodule", "本地克隆缺少子模块此前的提交"),
    "too-slow": ("{check} ran out of time", "{check} 超时"),
    "fails-in-copy": ("{check} does not pass in a copy of the tree ({cause})", "{check} 在副本中无法通过（{cause}）"),
    "runs-once": ("{check} runs only once", "{check} 只运行一次"),
    "only-removes": (
        "old tests show what the change takes away, and no new one shows what it leaves",
        "旧测试表明了本次改动去掉的行为，但没有新测试说明改动后的行为",
    ),
    "needs-build": (
        "the checks may need a build by `setup`, which only a replay runs",
        "检查可能依赖 `setup` 的构建，而它只在重放时运行",
    ),
    "suite-unusable": (
        "the suite {command} fails at the base too ({cause})",
        "测试集 {command} 在基线上同样失败（{cause}）",
    ),
    "loaded-from": ("; they load it from {location}", "；它们加载的是 {location}"),
    "link-unmatched": (
        "no test that passed has the name given; it saw {tests}",
        "没有哪个通过的测试叫这个名字；运行过的有 {tests}",
    ),
    "too-few-tests": (
        "too few tests fail without the change, and nothing says which is for which; those that fail are {tests}",
        "撤销改动后失败的测试太少，也没有说明哪个测试对应哪条需求；失败的有 {tests}",
    ),
    "guards": (
        "; a requirement that something stays as it is can be linked to {tests}",
        "；若某条需求只是要求保持原样，可以关联到 {tests}",
    ),
    "no-names": (
        "not named by this runner (give it `junit`, or each requirement its own check)",
        "未知（该运行器不报告名称，请配置 `junit`，或为每条需求单独写检查）",
    ),
    "more-tests": (" (as do {count} more)", "（另有 {count} 个也是如此）"),
    "more-alike": (" (and {count} more like it)", "（另有 {count} 处类似）"),
    "suite-passed": ("The suite {command} passed.", "测试集 {command} 已通过。"),
    "no-suite": (
        "The policy has no `suite`, so only the checks' own tests were run.",
        "策略未设置 `suite`，因此只运行了各检查自己的测试。",
    ),
    "failed-before": (
        "In the suite, {tests} did not pass at the base either.",
        "测试集中的 {tests} 在基线上也未通过。",
    ),
    "other-language": (
        "Whether {files} runs, looks unfinished or could be wrong unnoticed was not asked: that language is not read.",
        "不支持 {files} 的语言，因此未检查它是否被运行、是否未完成、出错时能否被发现。",
    ),
    "cannot-see": (
        "Which changed functions the tests enter could not be watched here.",
        "此处无法观察测试进入了哪些改动的函数。",
    ),
    "faults-tried": (
        "The tests noticed a fault in {noticed} of the {total} changed lines that were given one.",
        "在 {total} 个改动的行中植入了错误，测试发现了其中 {noticed} 行。",
    ),
    "faults-cut": (
        "The tests had noticed {count} faults when {reason}.",
        "测试已发现 {count} 个植入的错误，此时{reason}。",
    ),
}
