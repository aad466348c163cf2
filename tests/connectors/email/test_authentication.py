import pytest

from connectors.email.authentication import authentication_problem, is_vouched_for

GOOD = "mx.acme.test; spf=pass smtp.mailfrom=acme.test;\n dmarc=pass (p=REJECT) header.from=acme.test"
SAME_TENANT = "dkim=none (message not signed) header.d=none;dmarc=none action=none header.from=acme.test;"


@pytest.mark.parametrize("headers", [[], [GOOD], [SAME_TENANT], [GOOD, "relay.test; spf=softfail"]])
def test_mail_with_no_sign_of_failure_is_believed(headers):
    assert authentication_problem(headers, "acme.test") is None


@pytest.mark.parametrize(
    "headers",
    [
        ["mx.acme.test; DMARC=FAIL header.from=acme.test"],
        ["spf=none smtp.mailfrom=x.test; dmarc=none header.from=acme.test;compauth=fail reason=001"],
        ["mx.acme.test; spf=fail smtp.mailfrom=acme.test", GOOD],
        ["mx.acme.test; dkim=none", "mx.acme.test; dmarc=fail header.from=acme.test"],
        ["mx.acme.test; spf=fail (; dmarc=pass header.from=acme.test ;)"],
    ],
)
def test_a_failure_counts_whatever_the_sender_adds(headers):
    assert "failed" in authentication_problem(headers, "acme.test")


def test_a_named_receiver_must_itself_report_a_pass_for_the_senders_domain():
    assert authentication_problem([GOOD], "acme.test", "mx.acme.test") is None
    assert authentication_problem([GOOD], "other.test", "mx.acme.test")
    assert authentication_problem([GOOD], "acme.test", "mx.other.test")
    assert authentication_problem(["mx.acme.test; dmarc=none", GOOD], "acme.test", "mx.acme.test")
    assert authentication_problem([], "acme.test", "mx.acme.test")


GOOGLE = "mx.google.com; spf=pass (google.com: domain of maya@acme.test) smtp.mailfrom=maya@acme.test"


@pytest.mark.parametrize(
    ("results", "signed_in_as", "receiver", "provider", "expected"),
    [
        ([GOOD], [], "mx.acme.test", None, True),
        ([GOOGLE], [], None, "gmail", True),
        (["mx.google.com; dkim=pass header.i=@acme.test header.s=a"], [], None, "gmail", True),
        (["spf=none; dkim=pass (verified) header.d=acme.test;dmarc=none"], [], None, "microsoft", True),
        ([SAME_TENANT], ["Internal"], None, "microsoft", True),
        ([SAME_TENANT], ["Anonymous", "Internal"], None, "microsoft", False),
        ([GOOD], ["Internal"], None, None, False),
        ([], ["Internal"], None, "gmail", False),
        ([GOOD], [], None, "gmail", False),
        (["mx.google.com; spf=none", GOOGLE], [], None, "gmail", False),
        (["mx.google.com; spf=pass smtp.mailfrom=acme.test@other.test"], [], None, "gmail", False),
        (["mx.google.com; dkim=pass header.d=acme.test.other.test"], [], None, "gmail", False),
        (["mx.google.com; spf=none (a (b); dkim=pass header.d=acme.test ;)"], [], None, "gmail", False),
    ],
)
def test_only_the_mailboxs_own_server_vouches_for_a_sender(
    results, signed_in_as, receiver, provider, expected
):
    headers = {"authentication-results": results, "x-ms-exchange-organization-authas": signed_in_as}
    assert is_vouched_for(headers, "acme.test", receiver, provider) is expected
