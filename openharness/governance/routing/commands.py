"""Shell and SQL commands that destroy something or reach outside."""

import re

_DANGEROUS = re.compile(
    r"(?<![a-z0-9_-])(?:"
    r"rm +-[a-z-]+|rmdir|remove-item|del +/[a-z]|mkfs|dd +if=|shred |sudo |chmod +(?:-r +)?777|find [^\n]{0,200}-delete"
    r"|git +(?:push|reset +--hard|clean +-|branch +-d|filter-(?:branch|repo)|stash +(?:drop|clear)"
    r"|checkout +(?:-- +)?\.)"
    r"|reset +--hard|drop +(?:table|database|schema|column|index)|truncate +table|delete +from|update +\w+ +set "
    r"|flush(?:all|db)"
    r"|(?:terraform|tofu|pulumi|cdk) +(?:apply|destroy|up|deploy)|kubectl +(?:delete|apply|drain|scale|rollout)"
    r"|helm +(?:install|upgrade|uninstall|delete|rollback)|docker +(?:push|rmi?|[a-z]+ +(?:prune|rm))"
    r"|(?:npm|yarn|pnpm|cargo|poetry|uv) +(?:un)?publish|twine +upload|gh +[a-z]+ +(?:merge|delete|create)"
    r"|(?:aws|gcloud|az|gsutil) [^\n]{0,80}(?:delete|terminate| rm| rb|deploy)|systemctl +(?:stop|restart|disable)"
    r"|curl [^\n]{0,200}(?:-x *(?:post|put|delete)|\| *(?:ba)?sh)|(?:make|npm +run) +(?:deploy|release|publish)"
    r"|[a-z./_-]{0,40}(?:deploy|release|publish|wipe|purge|destroy)[a-z_-]{0,40}\.(?:sh|py|ps1)|db:(?:drop|reset)"
    r")"
)


def dangerous_command(text: str) -> str | None:
    found = _DANGEROUS.search(text)
    return found[0].strip() if found else None
