import re
import time

from tests.accounts.people import DOLLAR, at_once, balance, every, refusal
from tests.support.processes import eventually


def redeem(client, code):
    return client.post("/billing/redeem", json={"code": code})


def test_a_code_is_credited_once_however_it_is_typed(either_database, server, member, tmp_path):
    ann, bob = member(), member("bob@example.com")
    batch = server.post("/billing/batches", name="Fair", count=4, amount_micro=DOLLAR)
    first, second, third, fourth = batch["codes"]
    assert all(re.fullmatch(r"(\w{5}-){3}\w{5}", code) for code in batch["codes"])
    replies = at_once(lambda client: redeem(client, first), [ann, bob] * 4)
    assert sorted(each.status_code for each in replies) == [200] + [409] * 7
    assert balance(ann) + balance(bob) == DOLLAR

    sloppy = second.lower().replace("-", " – ", 1).replace("-", "", 1).replace("0", "o").replace("1", "l")
    assert redeem(ann, f' "{sloppy}"\r\n').json() == {"amount_micro": DOLLAR, "balance_micro": balance(ann)}
    listed = every(server.api, f"/billing/batches/{batch['id']}/codes", limit=3)
    assert [each["hint"] for each in listed] == [code[-5:] for code in batch["codes"]]
    assert listed[1]["redeemed_by_email"] == "ann@example.com"
    assert [server.api.delete(f"/billing/codes/{each['id']}").status_code for each in listed[1:3]] == [409, 204]
    assert refusal(redeem(ann, third)) == (409, "code_revoked")
    server.api.delete(f"/billing/batches/{batch['id']}").raise_for_status()
    assert refusal(redeem(ann, fourth)) == (409, "code_revoked")
    assert [(each["count"], each["redeemed"]) for each in every(server.api, "/billing/batches")] == [(4, 2)]
    assert not any(fourth.encode() in path.read_bytes() for path in (tmp_path / "home").glob("yuba.db*"))


def test_codes_expire_and_guessing_is_throttled(server, member):
    ann, ends = member(), time.time() + 2
    [brief] = server.post("/billing/batches", amount_micro=1, expires_at=int(ends * 1000))["codes"]
    good = server.post("/billing/batches", amount_micro=1, count=13)["codes"]
    assert [redeem(ann, code).status_code for code in good[1:]] == [200] * 12
    eventually(lambda: time.time() > ends)
    assert refusal(redeem(ann, brief)) == (409, "code_expired")
    assert [redeem(ann, f"guess {n}").status_code for n in range(11)] == [404] * 10 + [429]
    assert redeem(ann, good[0]).status_code == 429
