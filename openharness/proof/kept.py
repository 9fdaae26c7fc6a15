"""What a receipt keeps so that its promises can be followed later."""

from openharness.model.receipt import Proof
from openharness.proof.inquiry import Inquiry
from openharness.proof.promised_tests import vouched_for
from openharness.runners.names import test_named

MAX_NAMES = 300  # Past that, git's copies of the files have to tell.


def add_for_later(inquiry: Inquiry, proof: Proof) -> None:
    guard = inquiry.guard
    tests = sorted({test for shown in proof["requirements"].values() for test in shown["tests"]})
    described = (guard.tracker.definitions.describe(test_named(test)) for test in tests)
    if tests:
        proof["definitions"] = {test.id: list(test[1:]) for test in described}
    code = {change.path: change.edited_names for change in inquiry.work.sources if change.edited_names}
    if 0 < sum(map(len, code.values())) <= MAX_NAMES:
        proof["code"] = code
    if followed := vouched_for(guard):
        proof["followed"] = followed
