"""A root's packages lie in its `folder`. No command would see one that lay elsewhere."""

from openharness.gates.change import Change
from openharness.model.findings import Finding, finding
from openharness.model.layout import CONFIG, is_config
from openharness.model.snapshot import policy_in


def stray_findings(change: Change) -> list[Finding]:
    # In a merge, the packages may come from one parent and the folder from the other.
    parent = change.parents[0]
    used = {location.layout for location in parent.touched if not change.is_foreign(location)}
    used |= {parent.layout(path.removesuffix(CONFIG)) for path in parent.difference if is_config(path)}
    findings = []
    for layout in sorted(used):
        policy = policy_in(change.snapshot, layout.root, change.memo)
        if not policy or policy.fault or layout == (wanted := change.now.layout(layout.root)):
            continue
        # Every `task-info.yaml` has the key `id`, so this finds all packages that are left there.
        if stray := min(change.snapshot.mentioning(layout, ["id"]), default=None):
            findings.append(finding("packages-elsewhere", layout.shelf(stray.archived), None, **wanted.words))
    return findings
