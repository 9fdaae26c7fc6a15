"""Findings of routing, lessons and scans."""

_ALLOW = 'openharness scan allow {quoted}:{number} --reason "<why>"'

MESSAGES: dict[str, tuple[str, str, str]] = {
    "request-too-long": (
        "error",
        "the request is longer than the limit of {limit} characters",
        "route the instruction without the text that was pasted with it",
    ),
    "secret-in-package": (
        "error",
        "{place} seems to hold a credential ({kind})",
        "take it out (if the file is sealed or has landed, then run `openharness task amend {task} --reason TEXT`) "
        f"and stage the package; or, if it is no secret: {_ALLOW}",
    ),
    "secret-committed": (
        "warning",
        "{place} seems to hold a credential ({kind}) that is committed already",
        f"revoke it, since git's history keeps it, and take it out; or, if it is no secret: {_ALLOW}",
    ),
    "secret-found": (
        "error",
        "{place} seems to hold a credential ({kind})",
        f"take it out, and revoke it if it was ever shared; or, if it is no secret: {_ALLOW}",
    ),
    "raw-export": (
        "error",
        "{path} seems to be private data ({kind})",
        f"keep it out of git, under .harness/local/ for example; or, if it may be shared: {_ALLOW}",
    ),
    "local-path": (
        "error",
        "{place} holds a path in someone's home folder",
        f"write it from the repository's top or from `~`; or, if it names nobody: {_ALLOW}",
    ),
    "not-scanned": ("warning", "{path} was not scanned: {cause}", "read it yourself before you share it"),
    "alarm-unknown": ("error", "nothing at {place} raises an alarm", "openharness scan secrets {quoted}"),
    "skill-high-risk": ("error", "{place} {reason}", "read that line, and install the skill only if you accept it"),
    "skill-medium-risk": ("warning", "{place} {reason}", "read that line before you install the skill"),
    "skill-unhealthy": ("warning", "{place} {reason}", "correct the skill, or ask its author to"),
    "manifest-invalid": (
        "error",
        "{path} is no tool manifest: {cause}",
        "give it the result of MCP's `tools/list`, or `tool_id`, `transport`, `target_ref` and `capabilities`",
    ),
    "tool-denied": ("error", "{path}: {tool} {reason}", "leave that out of the manifest, or choose another profile"),
    "profile-learning-only": (
        "error",
        "{path} fits the profile {profile}, which can change its target and is for study only",
        "openharness scan tools {quoted} --profile read-only",
    ),
    "lesson-unknown": ("error", 'no lesson is called "{name}"', "openharness lesson list --all"),
    "lesson-invalid": ("error", "{path} {cause}", "correct it, or run `openharness lesson delete {name} --purge`"),
    "lesson-refused": ("error", 'the lesson "{name}" was not changed: {cause}', "{advice}"),
    "lesson-secret": (
        "error",
        "the lesson seems to hold a secret, or a value from a `.env` file, so nothing was stored",
        "word it without that value",
    ),
    "lesson-frozen": (
        "warning",
        'version {version} of "{name}" will never be released: it speaks of {topic}',
        "a rule of that kind belongs in .harness/config.yaml or AGENTS.md, written by a person",
    ),
}
