"""Findings of reviews and approvals."""

_REVIEW = "openharness task-package review {task} {target}"
_VERDICT = '--verdict pass|fail --note "<what was seen>"'
_BY_A_PERSON = f"ask a person to run `{_REVIEW} --as human {_VERDICT}{{sign}}`"

MESSAGES: dict[str, tuple[str, str, str]] = {
    "review-needed": (
        "error",
        "{place}: {target} is qualitative and has no passing review by an agent of its present text and code",
        f"give a fresh agent `openharness task-package view {{task}}`; it runs `{_REVIEW} --as agent {_VERDICT}`",
    ),
    "human-review-needed": (
        "error",
        "{place}: {target} is qualitative and has no passing review by a human{signed} of its present text and code",
        _BY_A_PERSON,
    ),
    "approval-needed": ("error", "{path}: the gate {target} needs a human's approval{signed}", _BY_A_PERSON),
    "review-failed": (
        "error",
        "{place}: the {role} who reviewed {target} failed it: {note}",
        "change the work, then have it reviewed again",
    ),
    "target-unknown": ("error", '{path}: "{target}" is neither a qualitative check nor a gate', "use one of {known}"),
    "note-needed": (
        "error",
        "{path}: a review needs a note of real text, of at most {limit} characters",
        'run the command again with --note "<what was seen>"',
    ),
    "review-unconfirmed": (
        "error",
        "{path}: a human review was not confirmed at a terminal, and has no signature",
        "ask a person to run this command at a terminal, or with --sign; an agent records its own with --as agent",
    ),
    "signature-needed": (
        "error",
        "{path}: the policy names signers, so a human review counts only with a signature",
        "ask one of them to run this command with --sign",
    ),
    "signer-unknown": (
        "error",
        "the key {path} is not among the policy's signers",
        "sign with a key that is, or first land a change that adds it to `signers` in .harness/config.yaml",
    ),
    "signing-failed": ("error", "{path} could not sign: {cause}", "name your SSH key with --key <file>"),
    "no-ssh-keygen": (
        "error",
        "signatures need ssh-keygen, which was not found on PATH",
        "install OpenSSH 8.9 or newer",
    ),
}
